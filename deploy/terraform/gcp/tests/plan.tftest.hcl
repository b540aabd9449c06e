mock_provider "google" {}

variables {
  name           = "trial"
  project        = "example"
  region         = "us-central1"
  zones          = ["us-central1-a"]
  operator_cidr  = "203.0.113.7/32"
  ssh_public_key = "ssh-ed25519 AAAA"
  tags           = { team = "streams" }
}

run "arm_spot_machines_are_dealt_over_zones" {
  command = plan

  variables {
    zones            = ["us-central1-a", "us-central1-b"]
    spot             = true
    lifetime_minutes = 90
    machines = {
      broker  = { count = 3, type = "t2a-standard-4", also = ["worker"] }
      monitor = { count = 1, type = "n2d-standard-2" }
    }
  }

  assert {
    condition = { for type, image in data.google_compute_image.for_type : type => image.family } == {
      "t2a-standard-4" = "debian-12-arm64", "n2d-standard-2" = "debian-12"
    }
    error_message = "An image is looked up for the wrong processor."
  }

  assert {
    condition     = [for host in output.inventory.all.children.worker.hosts : host.zone] == ["us-central1-a", "us-central1-b", "us-central1-a"]
    error_message = "The workers do not share the brokers' machines, zone by zone."
  }

  assert {
    condition     = length(google_compute_resource_policy.close) == 0
    error_message = "A placement policy cannot span zones."
  }

  assert {
    condition = alltrue([
      for each in google_compute_instance.host :
      each.scheduling[0].provisioning_model == "SPOT" && each.scheduling[0].max_run_duration[0].seconds == 5400
    ])
    error_message = "A machine is no spot machine, or has another lifetime."
  }
}

run "the_default_is_three_brokers_four_workers_and_a_monitor" {
  assert {
    condition = { for role, group in output.inventory.all.children : role => length(group.hosts) } == {
      broker = 3, storage = 0, coordination = 0, worker = 4, monitor = 1
    }
    error_message = "The inventory has other machines."
  }

  assert {
    condition     = length(google_compute_instance.host["broker-0"].scratch_disk) == 2
    error_message = "A broker lacks its disks."
  }

  assert {
    condition     = google_compute_instance.host["worker-3"].resource_policies[0] == google_compute_resource_policy.close[0].self_link
    error_message = "A worker is outside the placement policy."
  }

  assert {
    condition = (
      google_compute_firewall.ssh.source_ranges == toset(["203.0.113.7/32"])
      && one(google_compute_firewall.ssh.allow).ports == tolist(["22"])
      && google_compute_firewall.inside.source_ranges == toset([google_compute_subnetwork.testbed.ip_cidr_range])
    )
    error_message = "More than SSH from the operator is open."
  }

  assert {
    condition = alltrue([
      for each in google_compute_instance.host :
      each.labels["brokerbench-testbed"] == "trial" && each.boot_disk[0].initialize_params[0].labels["team"] == "streams"
    ])
    error_message = "Something is not labelled."
  }

  assert {
    condition = alltrue([
      for each in google_compute_instance.host :
      each.scheduling[0].instance_termination_action == "DELETE" && each.scheduling[0].max_run_duration[0].seconds == 28800
    ])
    error_message = "A machine would outlive its lifetime."
  }
}
