package io.brokerbench.testbed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brokerbench.workload.Testbed;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A testbed's machines in a cloud. Its state keeps a copy of the module and its inputs, which is all that removing them needs. */
record Terraform(State state, Tools tools) {
    static final String PROGRAM = "terraform";

    private static final String INPUTS = "terraform/terraform.tfvars.json";

    static void requireInstalled() {
        Tools.require(PROGRAM, "install Terraform 1.7 or later");
    }

    /** Brings the machines up, and returns their inventory. */
    Path apply(Path modules, Testbed testbed, String operatorCidr) throws IOException {
        Testbed.Cloud cloud = testbed.cloud().orElseThrow();
        Path key = state.file("ssh-key");
        if (!Files.exists(key)) {
            tools.ask(
                    new ProcessBuilder(
                            "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "brokerbench", "-f", key.toString()),
                    "cannot make an SSH key");
        }
        Path module = Files.createDirectories(state.file(PROGRAM));
        try (DirectoryStream<Path> files = Files.newDirectoryStream(modules.resolve(cloud.provider()), "*.{tf,sh}")) {
            for (Path file : files) {
                Files.copy(file, module.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        Map<String, Object> inputs = inputs(testbed);
        inputs.put("operator_cidr", operatorCidr);
        inputs.put("ssh_public_key", Files.readString(state.file("ssh-key.pub")).strip());
        state.write(INPUTS, inputs);
        init();
        tools.show(command("apply", "-auto-approve", "-input=false"), "Terraform could not create the machines");

        ObjectNode inventory = (ObjectNode)
                State.JSON.readTree(tools.ask(command("output", "-json", "inventory"), "Terraform gave no inventory"));
        ((ObjectNode) inventory.at("/all/vars"))
                .put("ansible_ssh_private_key_file", key.toString())
                .put(
                        "ansible_ssh_common_args",
                        "-o IdentitiesOnly=yes -o StrictHostKeyChecking=accept-new -o "
                                + ShellWords.quote("UserKnownHostsFile=\"" + state.file("known-hosts") + "\""));
        state.write("inventory.json", inventory);
        return state.file("inventory.json");
    }

    /** Removes whatever was created. */
    void destroy() throws IOException {
        if (Files.exists(state.file("terraform/terraform.tfstate"))) {
            init();
            tools.show(
                    command("destroy", "-auto-approve", "-input=false"),
                    "Terraform could not remove everything, and what is left still costs money. Try `testbed down "
                            + state.name() + "` again, or remove what is tagged brokerbench-testbed=" + state.name());
        }
        // The next machines may get the same addresses.
        Files.deleteIfExists(state.file("known-hosts"));
    }

    /** The module's variables that come from the file. */
    static Map<String, Object> inputs(Testbed testbed) {
        Map<String, Object> inputs = new TreeMap<>();
        testbed.cloud().ifPresent(cloud -> {
            Map<String, Object> machines = new TreeMap<>();
            testbed.machines()
                    .forEach((role, group) -> machines.put(
                            role,
                            new TreeMap<>(Map.of(
                                    "count",
                                    group.count(),
                                    "type",
                                    group.type(),
                                    "root_disk_gb",
                                    group.rootDiskGb(),
                                    "local_ssds",
                                    group.localSsds(),
                                    "also",
                                    group.also()))));
            cloud.project().ifPresent(project -> inputs.put("project", project));
            inputs.putAll(Map.of(
                    "name",
                    testbed.name(),
                    "region",
                    cloud.region(),
                    "zones",
                    cloud.zones(),
                    "machines",
                    machines,
                    "os",
                    cloud.os(),
                    "spot",
                    cloud.spot(),
                    "placement_group",
                    cloud.placementGroup(),
                    "lifetime_minutes",
                    cloud.lifetime().toMinutes(),
                    "tags",
                    cloud.tags()));
        });
        return inputs;
    }

    private void init() {
        tools.ask(command("init", "-input=false"), "Terraform could not fetch its provider");
    }

    private ProcessBuilder command(String verb, String... arguments) {
        List<String> words = new ArrayList<>(List.of(PROGRAM, verb, "-no-color"));
        words.addAll(List.of(arguments));
        ProcessBuilder program =
                new ProcessBuilder(words).directory(state.file(PROGRAM).toFile());
        // With these the state would be elsewhere than where it is looked for.
        program.environment().keySet().removeAll(List.of("TF_WORKSPACE", "TF_DATA_DIR"));
        program.environment().putAll(Map.of("TF_IN_AUTOMATION", "1", "CHECKPOINT_DISABLE", "1"));
        return program;
    }
}
