package dev.shakedown.cli.text;

import static dev.shakedown.core.text.Wording.count;
import static dev.shakedown.core.text.Wording.listed;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.api.audit.Finding;
import dev.shakedown.api.audit.Summary;
import dev.shakedown.api.audit.WhatIf;
import dev.shakedown.api.experiment.Figures;
import dev.shakedown.api.experiment.ProbeResult;
import dev.shakedown.api.experiment.Run;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** Wording that the formats share. Nothing here is escaped for its destination. */
public final class Phrases {
  private Phrases() {}

  /** Such as {@code shop/checkout}. */
  public static String nameOf(HasMetadata resource) {
    var namespace = resource.getMetadata().getNamespace();
    return (namespace == null ? "" : namespace + "/") + resource.getMetadata().getName();
  }

  public static String totals(Summary summary) {
    var counts =
        summary.total() == 0
            ? ""
            : ": %d Blocker, %d High, %d Medium, %d Low"
                .formatted(summary.blocker(), summary.high(), summary.medium(), summary.low());
    var excepted =
        summary.excepted() == 0 ? "" : " Exceptions hide %d more.".formatted(summary.excepted());
    return "%s in %s%s.%s"
        .formatted(
            summary.total() == 0 ? "No findings" : count(summary.total(), "finding"),
            count(summary.workloads(), "workload"),
            counts,
            excepted);
  }

  /** The shell command that applies a finding's patch or manifest. */
  public static Optional<String> command(Finding finding) {
    var resource = finding.resource();
    var patch = finding.fix().patch();
    if (patch != null) {
      return Optional.of(
          "kubectl -n "
              + Escape.shell(requireNonNullElse(resource.namespace(), "default"))
              + " patch "
              + Escape.shell(resource.kind().toLowerCase(Locale.ROOT) + "/" + resource.name())
              + " -p "
              + Escape.shell(patch));
    }
    return Optional.ofNullable(finding.fix().manifest())
        .map(manifest -> "printf %s " + Escape.shell(manifest) + " | kubectl apply -f -");
  }

  /** Such as {@code Without node a: 0 of 2 pods left; Service web is down}. */
  public static String loss(WhatIf whatIf, WhatIf.Loss loss) {
    var effects =
        new StringJoiner(
            "; ",
            "Without %s %s: ".formatted(loss.domain().name().toLowerCase(Locale.ROOT), loss.name()),
            ".");
    effects.add("%d of %s left".formatted(loss.podsLeft(), count(whatIf.pods(), "pod")));
    if (!loss.servicesDown().isEmpty()) {
      effects.add("no pod behind " + listed(loss.servicesDown()));
    }
    if (loss.losesQuorum()) {
      effects.add("no majority");
    }
    if (requireNonNullElse(loss.podsWithoutRoom(), 0) > 0) {
      effects.add(loss.podsWithoutRoom() + " not replaced elsewhere");
    }
    if (!loss.drainBlockedBy().isEmpty()) {
      effects.add("a drain is blocked by " + listed(loss.drainBlockedBy()));
    }
    return effects.toString();
  }

  /** Such as {@code +12.3s}, from the start of the run. */
  public static String offset(Run run, Instant time) {
    return "+%.1fs".formatted(Duration.between(run.startedAt(), time).toMillis() / 1000.0);
  }

  public static String moment(Run run, Run.Moment moment) {
    return "%7s %-9s %s".formatted(offset(run, moment.time()), moment.event(), moment.message());
  }

  /** A probe's figures before, during and after the fault. */
  public static String probe(ProbeResult probe) {
    var stages =
        new StringJoiner("; ", "Probe %s (%s): ".formatted(probe.name(), probe.target()), ".")
            .setEmptyValue("Probe %s measured nothing.".formatted(probe.name()));
    Optional.ofNullable(probe.before())
        .ifPresent(figures -> stages.add("before " + figures(figures)));
    Optional.ofNullable(probe.during())
        .ifPresent(figures -> stages.add("during " + figures(figures)));
    Optional.ofNullable(probe.after())
        .ifPresent(figures -> stages.add("after " + figures(figures)));
    return stages.toString();
  }

  private static String figures(Figures figures) {
    if (figures.min() != null) {
      return "%s to %s".formatted(figures.min(), figures.max());
    }
    return "%d of %d lost%s"
        .formatted(
            figures.failed(),
            figures.requests(),
            figures.p99() == null ? "" : ", p99 " + figures.p99());
  }

  /** For each workload, the worst node and the worst zone to lose, if that does harm. */
  public static List<String> harms(List<WhatIf> whatIfs) {
    var harms = new ArrayList<String>();
    for (var whatIf : whatIfs) {
      for (var domain : WhatIf.Domain.values()) {
        whatIf.losses().stream()
            .filter(loss -> loss.domain() == domain && loss.doesHarm())
            .findFirst()
            .ifPresent(loss -> harms.add(whatIf.resource() + ". " + loss(whatIf, loss)));
      }
    }
    return harms;
  }
}
