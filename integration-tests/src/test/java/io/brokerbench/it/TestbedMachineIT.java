package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The roles that change a kernel or a disk, on an emulated machine. */
@Tag("long")
class TestbedMachineIT {
    private static final String DISK = "/dev/disk/by-id/nvme-QEMU_NVMe_Ctrl_";
    private static final String PREPARE = "/tmp/prepare-disks ";

    @TempDir
    Path folder;

    @Test
    void isTunedAndFormatsOnlyBlankDisks() throws Exception {
        try (Lab lab = Lab.ofMachine(folder)) {
            Function<String, String> shell = command -> lab.ssh("127.0.0.1", "2222", command);
            Files.writeString(
                    folder.resolve("hosts.ini"),
                    "[broker]\nmachine ansible_host=127.0.0.1 ansible_port=2222 private_address=10.0.2.15 time_server=10.0.2.2 testbed_os=debian-12\n[worker]\nmachine\n"
                            + lab.login());
            Files.writeString(folder.resolve("variables.yaml"), """
                testbed_sysctl: {vm.min_free_kbytes: 5000000, vm.dirty_ratio: 50}
                testbed_disk_layout: separate
                testbed_disk_devices: [%sblank0, %<sblank1]
                testbed_io_scheduler: mq-deadline
                """.formatted(DISK));
            Supplier<String> play = () -> lab.inside(
                            "ansible-playbook",
                            "-i",
                            "hosts.ini",
                            "-e",
                            "@variables.yaml",
                            "--tags",
                            "tuning,disks",
                            Launched.HOME.resolve("deploy/ansible/site.yaml").toString())
                    .exits(0)
                    .out();

            assertThat(play.get()).containsPattern("changed=[1-9]");
            assertThat(play.get()).contains("changed=0");

            assertThat(
                            shell.apply(
                                    "tuned-adm active; sysctl -n vm.dirty_ratio; chronyc -n sources; cat /sys/block/nvme*/queue/scheduler"))
                    .contains("latency-performance\n50\n", "10.0.2.2", "[mq-deadline]");
            assertThat(Long.parseLong(shell.apply("sysctl -n vm.min_free_kbytes")))
                    .as("an eighth of 2 GiB")
                    .isBetween(200_000L, 262_144L);
            assertThat(shell.apply("findmnt -rno TARGET,FSTYPE,OPTIONS -t xfs"))
                    .containsPattern("/0 xfs rw,noatime")
                    .containsPattern("/1 xfs rw,noatime");

            var unusedCopy = shell.apply("cat > " + PREPARE + "<<'END'\n"
                    + Files.readString(Launched.HOME.resolve("deploy/ansible/roles/disks/files/prepare-disks"))
                    + "END\nchmod +x " + PREPARE);
            Function<String, String> refusal = arguments -> shell.apply("! " + PREPARE + arguments + " 2>&1");
            String both = DISK + "blank0 " + DISK + "blank1";
            assertThat(refusal.apply("raid0 " + both)).contains("is mounted");
            var unusedReset = shell.apply("umount /mnt/brokerbench/*; sed -i /brokerbench/d /etc/fstab; for disk in "
                    + both + "; do blkdiscard -fz -l 1M $disk; done 2>&1");
            assertThat(refusal.apply("separate " + DISK + "blank0 /dev/vda")).contains("/dev/vda is mounted");
            assertThat(refusal.apply("separate " + DISK + "blank0 " + DISK + "used"))
                    .contains("holds data (ext4)");
            assertThat(refusal.apply("raid0 " + DISK + "blank0 " + DISK + "raw"))
                    .contains("holds data of an unknown kind");
            assertThat(refusal.apply("separate")).contains("no instance storage");
            assertThat(shell.apply("wipefs " + DISK + "blank0"))
                    .as("a blank disk beside a refused one")
                    .isEmpty();

            assertThat(shell.apply(PREPARE + "raid0 " + both)).contains("changed", "layout raid0, XFS on 2 x 1G");
            assertThat(shell.apply(PREPARE + "raid0 " + both)).doesNotContain("changed");
            assertThat(shell.apply("findmnt -no SOURCE /mnt/brokerbench/0")).startsWith("/dev/md");
        }
    }
}
