package dev.shakedown.app.controller;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.app.run.Urgency;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A step of an experiment whose name starts with "stuck" lasts until the test lets it go. */
@Timeout(60)
class StepLanesTest {
  private final BlockingQueue<String> begun = new LinkedBlockingQueue<>();
  private final Semaphore letGo = new Semaphore(0);
  private final StepLanes lanes =
      new StepLanes(
          uid -> {
            begun.add(uid);
            if (uid.startsWith("stuck")) {
              letGo.acquireUninterruptibly();
            }
          });

  @AfterEach
  void freeTheThreads() {
    letGo.release(10_000);
  }

  @Test
  void aRunIsSteppedWhileEveryOtherLaneIsStuckWithALongQueue() throws InterruptedException {
    for (int i = 0; i < 2_500; i++) {
      lanes.ask("stuck-due-" + i, Urgency.DUE);
      lanes.ask("stuck-idle-" + i, Urgency.IDLE);
    }
    lanes.ask("stuck-run", Urgency.RUNNING);
    lanes.ask("run", Urgency.IDLE);

    lanes.ask("run", Urgency.RUNNING);

    int before = 0;
    while (!begun.take().equals("run")) {
      before++;
    }
    assertThat(before).isLessThanOrEqualTo(5);
  }

  @Test
  void whatIsAskedDuringAStepGivesOneMoreAfterIt() throws InterruptedException {
    lanes.ask("stuck", Urgency.IDLE);
    assertThat(begun.take()).isEqualTo("stuck");

    lanes.ask("stuck", Urgency.IDLE);
    lanes.ask("stuck", Urgency.IDLE);
    letGo.release(2);
    assertThat(begun.take()).isEqualTo("stuck");
    lanes.ask("last", Urgency.IDLE);

    assertThat(begun.take()).isEqualTo("last");
  }
}
