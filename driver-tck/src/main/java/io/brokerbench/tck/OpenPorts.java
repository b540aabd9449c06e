package io.brokerbench.tck;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The addresses on which some processes take TCP connections or UDP packets, as Linux lists them. */
final class OpenPorts {
    private static final Path TABLES = Path.of("/proc/net");
    private static final String TCP_LISTENING = "0A";
    private static final String UDP_UNCONNECTED = "07";

    private OpenPorts() {}

    static boolean canBeListed() {
        return Files.isReadable(TABLES.resolve("tcp"));
    }

    static List<InetSocketAddress> of(List<ProcessHandle> processes) throws IOException {
        Set<String> files = new HashSet<>();
        processes.forEach(process -> files.addAll(openFiles(process)));
        List<InetSocketAddress> ports = new ArrayList<>();
        for (String name : List.of("tcp", "tcp6", "udp", "udp6")) {
            Path table = TABLES.resolve(name);
            String open = name.startsWith("tcp") ? TCP_LISTENING : UDP_UNCONNECTED;
            for (String row : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] cells = row.strip().split("\\s+", -1);
                if (cells[3].equals(open) && files.contains("socket:[" + cells[9] + "]")) {
                    ports.add(address(cells[1]));
                }
            }
        }
        return ports;
    }

    private static List<String> openFiles(ProcessHandle process) {
        List<String> files = new ArrayList<>();
        File[] descriptors = new File("/proc/" + process.pid() + "/fd").listFiles();
        for (File descriptor : descriptors == null ? new File[0] : descriptors) {
            try {
                files.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (IOException closedMeanwhile) {
                // Then it listens on nothing.
            }
        }
        return files;
    }

    /** The address is in hexadecimal words of the machine's byte order. */
    private static InetSocketAddress address(String cell) throws IOException {
        int colon = cell.indexOf(':');
        ByteBuffer bytes = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int word = 0; word < colon; word += 8) {
            bytes.putInt(Integer.parseUnsignedInt(cell, word, word + 8, 16));
        }
        return new InetSocketAddress(
                InetAddress.getByAddress(bytes.array()), Integer.parseInt(cell.substring(colon + 1), 16));
    }
}
