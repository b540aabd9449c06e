mock_provider "aws" {
  mock_data "aws_ec2_instance_type" {
    defaults = {
      supported_architectures         = ["x86_64"]
      network_performance             = "25 Gigabit"
      burstable_performance_supported = false
      instance_storage_supported      = false
    }
  }
}

variables {
  name           = "trial"
  region         = "us-west-2"
  zones          = ["us-west-2a"]
  operator_cidr  = "203.0.113.7/32"
  ssh_public_key = "ssh-ed25519 AAAA"
  tags           = { team = "streams" }
}

run "the_default_is_three_brokers_four_workers_and_a_monitor" {
  assert {
    condition = { for role, group in output.inventory.all.children : role => length(group.hosts) } == {
      broker = 3, storage = 0, coordination = 0, worker = 4, monitor = 1
    }
    error_message = "The inventory has other machines."
  }

  assert {
    condition     = aws_instance.host["broker-2"].instance_type == "i3en.2xlarge"
    error_message = "The brokers have another type."
  }

  assert {
    condition     = output.inventory.all.children.broker.hosts["broker-1"].private_address == aws_instance.host["broker-1"].private_ip
    error_message = "The inventory has another address."
  }

  assert {
    condition     = aws_instance.host["worker-3"].placement_group == aws_placement_group.close[0].name
    error_message = "A worker is outside the placement group."
  }

  assert {
    condition = [
      for rule in aws_security_group.testbed.ingress : "${rule.protocol} ${rule.from_port}-${rule.to_port} ${join(",", rule.cidr_blocks)}"
      if rule.self != true
    ] == ["tcp 22-22 203.0.113.7/32"]
    error_message = "More than SSH from the operator is open."
  }

  assert {
    condition = alltrue([
      for tags in concat(
        [for each in aws_instance.host : each.tags],
        [for each in aws_instance.host : each.volume_tags],
        [for each in aws_subnet.zone : each.tags],
        [aws_vpc.testbed.tags, aws_internet_gateway.testbed.tags, aws_route_table.testbed.tags],
        [aws_security_group.testbed.tags, aws_key_pair.operator.tags, aws_placement_group.close[0].tags],
      ) : tags["brokerbench-testbed"] == "trial" && tags["team"] == "streams"
    ])
    error_message = "Something is not tagged."
  }

  assert {
    condition = alltrue([
      for each in aws_instance.host :
      each.instance_initiated_shutdown_behavior == "terminate" && length(each.instance_market_options) == 0
    ])
    error_message = "A machine would outlive its shutdown, or is a spot machine."
  }
}

run "arm_spot_machines_are_dealt_over_zones" {
  variables {
    zones            = ["us-west-2a", "us-west-2b"]
    spot             = true
    lifetime_minutes = 90
    machines = {
      storage      = { count = 3, type = "m7g.xlarge", also = ["worker"] }
      coordination = { count = 1, type = "m6i.large" }
    }
  }

  override_data {
    target = data.aws_ec2_instance_type.used["m7g.xlarge"]
    values = { supported_architectures = ["arm64"], network_performance = "Up to 12.5 Gigabit" }
  }

  assert {
    condition = {
      for type, image in data.aws_ami.for_type : type => one([for each in image.filter : one(each.values) if each.name == "architecture"])
    } == { "m7g.xlarge" = "arm64", "m6i.large" = "x86_64" }
    error_message = "An image is looked up for the wrong processor."
  }

  assert {
    condition     = [for host in output.inventory.all.children.worker.hosts : host.zone] == ["us-west-2a", "us-west-2b", "us-west-2a"]
    error_message = "The workers do not share the storage machines, zone by zone."
  }

  assert {
    condition     = length(aws_placement_group.close) == 0
    error_message = "A placement group cannot span zones."
  }

  assert {
    condition     = aws_instance.host["storage-0"].instance_market_options[0].market_type == "spot"
    error_message = "It is no spot machine."
  }

  assert {
    condition     = output.inventory.all.children.storage.hosts["storage-0"].bursts && !output.inventory.all.children.coordination.hosts["coordination-0"].bursts
    error_message = "Burst credits are not told apart."
  }
}

run "a_type_without_disks_is_refused_where_they_are_needed" {
  command = plan

  variables {
    machines = { broker = { count = 1, type = "m6i.large", needs_disks = true } }
  }

  expect_failures = [aws_instance.host]
}

run "the_whole_internet_is_no_operator" {
  command = plan

  variables {
    operator_cidr = "0.0.0.0/0"
  }

  expect_failures = [var.operator_cidr]
}
