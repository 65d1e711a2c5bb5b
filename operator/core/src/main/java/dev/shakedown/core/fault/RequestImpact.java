package dev.shakedown.core.fault;

import java.time.Duration;

/**
 * What a fault does to one request.
 *
 * @param direct whether it acts on that request, or its reply, whichever client sends it to a
 *     victim
 * @param blocks whether what the fault hits cannot get through at all
 * @param delay the least that it adds to a round trip that it hits
 */
public record RequestImpact(boolean direct, boolean blocks, Duration delay) {
  public static final RequestImpact NONE = new RequestImpact(false, false, Duration.ZERO);

  /** The path that a gRPC probe posts to. */
  public static final String GRPC_HEALTH_CHECK = "/grpc.health.v1.Health/Check";
}
