package dev.shakedown.core.kube;

import dev.shakedown.api.Selector;
import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps pods running.
 *
 * @param revision a digest of the pod template, which changes with each rollout
 * @param generation rises with each change of its spec, even one that is later undone
 * @param auditRevision the same template as an audit digests it. Both digests are stored, so
 *     neither can replace the other
 * @param guessed whether its kind is unknown, so that {@code desired} only counts the pods it has
 */
@RecordBuilder
public record ControllerState(
    WorkloadRef ref,
    @Nullable WorkloadRef owner,
    Selector selector,
    int desired,
    boolean rollingOut,
    String revision,
    boolean guessed,
    long generation,
    String auditRevision)
    implements ControllerStateBuilder.With {}
