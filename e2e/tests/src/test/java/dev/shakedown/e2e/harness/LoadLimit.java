package dev.shakedown.e2e.harness;

import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Holds a test back while the machine is busy. Beside tests that compute, it would finish no
 * sooner, and would only make the others' pauses longer.
 */
final class LoadLimit implements BeforeEachCallback {
  private static final int ALWAYS_ADMITTED = 2;

  /** Well below what the machine bears, since the load average lags by a minute. */
  private static final double BUSY = 2.5 * Runtime.getRuntime().availableProcessors();

  private static final Object TURN = new Object();
  private static int running;

  @Override
  public void beforeEach(ExtensionContext context) throws InterruptedException {
    synchronized (TURN) {
      while (running >= ALWAYS_ADMITTED && load() > BUSY) {
        TURN.wait(1000);
      }
      running++;
    }
    AutoCloseable leave = LoadLimit::leave;
    context.getStore(ExtensionContext.Namespace.GLOBAL).put(LoadLimit.class, leave);
  }

  private static void leave() {
    synchronized (TURN) {
      running--;
      TURN.notifyAll();
    }
  }

  private static double load() {
    return ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
  }
}
