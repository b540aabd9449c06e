package io.brokerbench.it;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Throwaway machines from a script in {@code lab/}, and commands that run in their network. */
final class Lab implements AutoCloseable {
    static final String MIRROR = "http://10.99.0.1:8000";

    private static final Path SCRIPTS = Launched.HOME.resolve("integration-tests/lab");
    private static final Duration PATIENCE = Duration.ofMinutes(20);

    private final Path folder;
    private final Launched machines;
    private final List<Launched> started = new ArrayList<>();
    private final String network;

    private Lab(Path folder, String script, String... arguments) throws Exception {
        Stream.of("mmdebstrap", "apt-ftparchive", "ansible-playbook", "ssh").forEach(Programs::find);
        Programs.require(
                Programs.succeeds(Programs.find("unshare"), "--net", "--mount", "true"), "root, with namespaces");
        this.folder = folder;
        machines = new Launched(
                        folder,
                        Map.of(),
                        SCRIPTS.resolve(script).toString(),
                        Stream.concat(Stream.of(file("").toString()), Stream.of(arguments))
                                .toList())
                .within(PATIENCE);
        machines.awaitLine("^ready$");
        network = "--net=/proc/"
                + ProcessHandle.of(machines.pid())
                        .orElseThrow()
                        .children()
                        .findFirst()
                        .orElseThrow()
                        .pid() + "/ns/net";
    }

    /** Hosts 11, 12, ..., with these brokers fetched beforehand, since the lab has no way out. */
    static Lab ofHosts(Path folder, int count, String... brokers) throws Exception {
        fetch(folder, brokers);
        return new Lab(folder, "hosts", Integer.toString(count), System.getProperty("brokerbench.repository"));
    }

    static Lab ofMachine(Path folder) throws Exception {
        Programs.find("qemu-system-x86_64");
        fetch(folder, "kafka");
        return new Lab(folder, "machine");
    }

    private static void fetch(Path folder, String... brokers) {
        new Launched(
                        folder,
                        Map.of(),
                        "testbed",
                        Stream.concat(Stream.of("pack", "--output", "fetched"), Stream.of(brokers))
                                .toList())
                .within(PATIENCE)
                .exits(0);
    }

    /** Adds the vendors' repositories to the mirror, and returns the keys of {@code sources} that lead to them. */
    String addVendors() {
        String key = new Launched(
                        folder,
                        Map.of(),
                        SCRIPTS.resolve("vendors").toString(),
                        List.of(file("mirror").toString()))
                .exits(0)
                .out()
                .strip();
        return Stream.of("corretto", "temurin", "grafana")
                .map(name -> "%s: '%s/%s', %sKey: '%s'".formatted(name, MIRROR, name, name, key))
                .collect(Collectors.joining(", "));
    }

    Path file(String name) {
        return folder.resolve("lab").resolve(name);
    }

    /** Writes hosts.ini. Each argument is a group and its hosts' numbers, as in "broker 11 12". */
    void inventory(String... groups) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String group : groups) {
            List<String> words = List.of(group.split(" "));
            text.append('[').append(words.get(0)).append("]\n");
            words.stream()
                    .skip(1)
                    .forEach(host -> text.append(
                            "host%s ansible_host=10.99.0.%<s private_address=10.99.0.%<s\n".formatted(host)));
        }
        Files.writeString(folder.resolve("hosts.ini"), text + login());
    }

    String login() {
        return "[all:vars]\nansible_user=tester\nansible_ssh_private_key_file=" + file("key")
                + "\nansible_ssh_common_args=-o UserKnownHostsFile=" + file("known-hosts") + " -o ControlPath="
                + folder.resolve("ssh-%h") + "\n";
    }

    /** Starts {@code bin/testbed}. The line is split at spaces. */
    Launched testbed(String line) {
        return inside(
                Stream.concat(Stream.of(Launched.HOME.resolve("bin/testbed").toString()), Stream.of(line.split(" ")))
                        .toArray(String[]::new));
    }

    /** What a shell command prints as root on a host. */
    String on(int host, String command) {
        return ssh("10.99.0." + host, "22", command);
    }

    String ssh(String address, String port, String command) {
        return inside(
                        "ssh",
                        "-i",
                        file("key").toString(),
                        "-o",
                        "UserKnownHostsFile=" + file("known-hosts"),
                        "-p",
                        port,
                        "tester@" + address,
                        "sudo sh -e")
                .typing(command)
                .exits(0)
                .out()
                .strip();
    }

    Launched inside(String... command) {
        Launched launched = new Launched(
                        folder,
                        Map.of(
                                "XDG_STATE_HOME",
                                folder.resolve("state").toString(),
                                "LC_ALL",
                                "C.UTF-8",
                                "ANSIBLE_CONFIG",
                                Launched.HOME
                                        .resolve("deploy/ansible/ansible.cfg")
                                        .toString()),
                        Programs.find("nsenter"),
                        Stream.concat(Stream.of(network), Stream.of(command)).toList())
                .within(PATIENCE);
        started.add(launched);
        return launched;
    }

    /** The results in a folder, by their drivers' names. */
    static Map<String, JsonNode> results(Path folder) throws IOException {
        Map<String, JsonNode> results = new TreeMap<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.json")) {
            for (Path file : files) {
                JsonNode result = new ObjectMapper().readTree(file.toFile());
                results.put(result.at("/run/driver").asText(), result);
            }
        }
        return results;
    }

    @Override
    public void close() {
        started.forEach(Launched::close);
        machines.typing("").exits(0);
    }
}
