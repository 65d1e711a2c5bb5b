package dev.shakedown.e2e.bench;

import dev.shakedown.e2e.harness.Checkout;
import dev.shakedown.e2e.harness.Command;
import dev.shakedown.e2e.harness.Operator;
import dev.shakedown.e2e.harness.Pods;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;

/** What the operator's process holds, as the kernel and the JVM count it. */
record Footprint(Operator operator) {
  double residentMib() {
    return status("VmRSS") / 1024;
  }

  double peakResidentMib() {
    return status("VmHWM") / 1024;
  }

  Duration cpuTime() {
    return ProcessHandle.of(pid()).orElseThrow().info().totalCpuDuration().orElseThrow();
  }

  double threads() {
    return status("Threads");
  }

  double descriptors() {
    return new File("/proc/" + pid() + "/fd").list().length;
  }

  double series() {
    return operator.metrics().all().size();
  }

  /** Live objects, after the full collection that a histogram forces. */
  double heapMib() {
    var jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    var histogram = Command.of(jcmd, Long.toString(pid()), "GC.class_histogram").run().orThrow();
    // The collector leaves some dead space uncompacted, and lists it as filler.
    double filler =
        histogram.contains("FillerElement") ? number("(\\d+) +\\S+FillerElement", histogram) : 0;
    return (number("Total +\\d+ +(\\d+)", histogram) - filler) / 1024 / 1024;
  }

  private double status(String field) {
    return number(field + ":\\s+(\\d+)", Checkout.read("/proc/" + pid() + "/status"));
  }

  private long pid() {
    return Pods.pid(operator.pod());
  }

  private static double number(String pattern, String text) {
    return Double.parseDouble(
        Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow().group(1));
  }
}
