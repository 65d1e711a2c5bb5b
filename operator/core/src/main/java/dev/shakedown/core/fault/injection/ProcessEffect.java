package dev.shakedown.core.fault.injection;

import org.jspecify.annotations.Nullable;

/** An {@link Effect} on the processes of one container. It needs an injector that can see them. */
public sealed interface ProcessEffect permits Effect.KillContainer, Effect.StopContainer {
  /** Null for the pod's default container. */
  @Nullable String container();
}
