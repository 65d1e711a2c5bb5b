package dev.shakedown.core.kube.model;

import org.jspecify.annotations.Nullable;

/** A kubelet probe. Times are in seconds. */
public record ContainerProbe(
    Handler handler, int initialDelay, int period, int failureThreshold, int timeout) {
  /**
   * What the probe asks.
   *
   * @param type the field that holds it: httpGet, tcpSocket, grpc or exec
   * @param request the path, the gRPC service or the command
   */
  public record Handler(String type, String host, @Nullable PortRef port, String request) {
    @Override
    public String toString() {
      return port == null
          ? type
          : "%s :%s%s".formatted(type, port, type.equals("httpGet") ? request : "");
    }
  }

  /** How long failures must last before the kubelet acts. */
  public long window() {
    return (long) period * failureThreshold;
  }
}
