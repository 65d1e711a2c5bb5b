package dev.shakedown.e2e.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.e2e.harness.Await;
import dev.shakedown.e2e.harness.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts and stops a sandbox of its own. */
class LifecycleIT {
  @TempDir Path folder;

  @AfterEach
  void stop() {
    sandbox("down", ProcessHandle.current());
  }

  @Test
  @Tag("soak")
  @Tag("own-sandbox")
  void leavesNoProcessAfterItIsKilledAndStartsAgainAndEndsWithItsOwner() throws IOException {
    var owner = Command.of("sleep", "600").builder().start();
    try {
      sandbox("up", owner.toHandle()).orThrow();
      var first = supervisor();
      sandbox("up", owner.toHandle()).orThrow();
      assertThat(supervisor()).isEqualTo(first);
      var processes = first.descendants().toList();
      assertThat(processes).hasSizeGreaterThanOrEqualTo(4);

      first.destroyForcibly();
      awaitEnd(processes);

      sandbox("up", owner.toHandle()).orThrow();
      var nodes = Command.of(folder + "/bin/kubectl", "get", "nodes", "-o", "name").run();
      assertThat(nodes.orThrow()).hasLineCount(6);
      processes = supervisor().descendants().toList();

      owner.destroyForcibly();
      awaitEnd(processes);
    } finally {
      owner.destroyForcibly();
    }
  }

  @Test
  void doesNotSignalAProcessThatOnlyHasTheRecordedPid() throws IOException {
    var bystander = Command.of("sleep", "600").builder().start();
    try {
      var boot = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
      Files.writeString(folder.resolve("sandbox.lock"), "");
      Files.writeString(folder.resolve("pid"), bystander.pid() + " 1 " + boot);

      sandbox("down", ProcessHandle.current()).orThrow();

      assertThat(bystander.isAlive()).isTrue();
      assertThat(folder.resolve("pid")).doesNotExist();
    } finally {
      bystander.destroyForcibly();
    }
  }

  @Test
  void refusesAFolderThatHoldsOtherFiles() throws IOException {
    var precious = Files.createDirectories(folder.resolve("lib"));

    var result = sandbox("up", ProcessHandle.current());

    assertThat(result.err()).contains("is not a sandbox");
    assertThat(precious).exists();
  }

  private Command.Result sandbox(String verb, ProcessHandle owner) {
    return Command.of("scripts/sandbox.sh", verb)
        .env("SANDBOX_DIR", folder.toString())
        .env("SANDBOX_OWNER", Long.toString(owner.pid()))
        .env("SANDBOX_OPERATOR", "no")
        .env("SHAKEDOWN_SKIP_BUILD", "1")
        .run();
  }

  private ProcessHandle supervisor() throws IOException {
    var pid = Files.readString(folder.resolve("pid")).split(" ", -1)[0];
    return ProcessHandle.of(Long.parseLong(pid)).orElseThrow();
  }

  /** A zombie counts as alive, but has no command. */
  private static void awaitEnd(List<ProcessHandle> processes) {
    Await.until(
        "every process to end",
        () -> processes.stream().flatMap(it -> it.info().command().stream()).toList(),
        List::isEmpty);
  }
}
