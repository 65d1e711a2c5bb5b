package dev.shakedown.core.probe;

import dev.shakedown.core.fault.Fault;
import dev.shakedown.core.kube.NamespaceContents;
import dev.shakedown.core.kube.PodState;
import dev.shakedown.core.kube.TargetPods;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.util.List;

/**
 * What probes are planned for.
 *
 * @param spareRate the requests a second that each probe may add under the admin's ceiling
 * @param faultOffset how long after the run's first fault this one is due
 */
@RecordBuilder
public record ProbeSite(
    NamespaceContents view,
    TargetPods target,
    List<PodState> victims,
    Fault fault,
    Duration faultLength,
    int spareRate,
    Duration faultOffset)
    implements ProbeSiteBuilder.With {}
