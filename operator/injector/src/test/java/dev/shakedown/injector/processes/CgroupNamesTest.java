package dev.shakedown.injector.processes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CgroupNamesTest {
  private static final String ID = "0123456789abcdef".repeat(4);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          containerd, systemd, v2       | true  | 0::/kubepods.slice/kubepods-pod1_2.slice/cri-containerd-ID.scope
          containerd, cgroupfs, v1      | true  | 12:pids:/kubepods/burstable/pod1-2/ID;0::/
          containerd, mixed drivers     | true  | 4:cpu:/system.slice/containerd.service/kubepods-pod1_2.slice:cri-containerd:ID
          from a cgroup namespace       | true  | 0::/../../kubepods-pod1_2.slice/cri-containerd-ID.scope
          CRI-O with crun's subgroup    | true  | 0::/kubepods.slice/kubepods-pod1_2.slice/crio-ID.scope/container
          CRI-O, cgroupfs               | true  | 3:memory:/kubepods/pod1-2/crio-ID
          Docker                        | true  | 0::/kubepods.slice/kubepods-pod1_2.slice/docker-ID.scope
          conmon, systemd               | false | 0::/kubepods.slice/kubepods-pod1_2.slice/crio-conmon-ID.scope
          conmon, cgroupfs              | false | 5:pids:/kubepods/pod1-2/crio-conmon-ID
          containerd's shim             | false | 0::/system.slice/containerd.service
          an id that begins alike       | false | 0::/kubepods/pod1-2/ID0
          an id that ends alike         | false | 0::/kubepods/pod1-2/0ID
          the short id                  | false | 0::/kubepods/pod1-2/0123456789ab
          """)
  void onlyTheContainersOwnFolderCounts(String runtime, boolean named, String lines) {
    var file = lines.replace("ID", ID).replace(';', '\n') + "\n";

    assertThat(ContainerProcesses.names(file, ID)).as(runtime).isEqualTo(named);
  }
}
