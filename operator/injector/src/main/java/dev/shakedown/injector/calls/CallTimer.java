package dev.shakedown.injector.calls;

import dev.shakedown.api.experiment.CallTiming;
import dev.shakedown.core.fault.calls.CallLog;
import dev.shakedown.core.fault.calls.Segment;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.injector.linux.HeaderTap;
import dev.shakedown.injector.linux.NetworkNamespace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A thread that feeds a victim's TCP headers to a {@link CallLog}. */
public final class CallTimer implements Closeable {
  private static final Duration IDLE = Duration.ofMillis(20);

  private final HeaderTap tap;
  private final List<Cidr> own;
  private final Thread thread = Thread.ofPlatform().daemon().name("tap").unstarted(this::work);
  private volatile boolean closing;
  private @Nullable Exception failure;
  private @Nullable CallLog log;

  /** Every packet before this time has been read. A busy node can make that well before now. */
  private long readUntil;

  public CallTimer(NetworkNamespace namespace, List<Cidr> own) throws IOException {
    this.tap = new HeaderTap(namespace);
    this.own = own;
    thread.start();
  }

  /** Earlier packets are ignored. */
  public synchronized void begin(
      Predicate<Segment.Connection> isCall, Predicate<Segment.Connection> isServed) {
    readUntil = now();
    log = new CallLog(readUntil, isCall, isServed);
  }

  /** Null until it has begun. */
  public synchronized @Nullable CallTiming timing(Duration held) throws IOException {
    if (failure != null) {
      throw new IOException("watching its packets failed: " + failure, failure);
    }
    return log == null ? null : log.timing(readUntil, held);
  }

  /** What follows is the end of the fault, and not the victim's answer to it. */
  public void stop() {
    closing = true;
  }

  private void work() {
    try (tap) {
      while (!closing) {
        long asked = now();
        HeaderTap.Header header = tap.next(IDLE);
        note(header == null ? null : segment(header), header == null ? asked : header.micros());
      }
    } catch (IOException | RuntimeException e) {
      synchronized (this) {
        failure = e;
      }
    }
  }

  private synchronized void note(@Nullable Segment segment, long micros) {
    if (closing) {
      return;
    }
    readUntil = Math.max(readUntil, micros);
    if (log != null && segment != null) {
      log.add(segment);
    }
  }

  /** Null for a packet within the pod, or for a later fragment. */
  private @Nullable Segment segment(HeaderTap.Header header) {
    ByteBuffer bytes = header.bytes();
    boolean ipv6 = (bytes.get(0) & 0xf0) == 0x60;
    int tcp = ipv6 ? 40 : (bytes.get(0) & 0x0f) * 4;
    if (bytes.limit() < tcp + HeaderTap.TCP_BYTES || (!ipv6 && (bytes.getShort(6) & 0x1fff) != 0)) {
      return null;
    }
    Cidr from = address(bytes, ipv6 ? 8 : 12, ipv6);
    Cidr to = address(bytes, ipv6 ? 24 : 16, ipv6);
    boolean outgoing = own.contains(from);
    if (outgoing == own.contains(to)) {
      return null;
    }
    int fromPort = bytes.getChar(tcp);
    int toPort = bytes.getChar(tcp + 2);
    int afterIp = ipv6 ? bytes.getChar(4) : bytes.getChar(2) - tcp;
    return new Segment(
        header.micros(),
        outgoing,
        outgoing
            ? new Segment.Connection(fromPort, to, toPort)
            : new Segment.Connection(toPort, from, fromPort),
        bytes.get(tcp + 13) & 0xff,
        bytes.getInt(tcp + 4),
        bytes.getInt(tcp + 8),
        Math.max(0, afterIp - ((bytes.get(tcp + 12) & 0xf0) >> 2)),
        bytes.limit() > tcp + HeaderTap.TCP_BYTES);
  }

  private static Cidr address(ByteBuffer bytes, int at, boolean ipv6) {
    var address = new byte[ipv6 ? 16 : 4];
    bytes.get(at, address);
    return Cidr.of(address);
  }

  /** The clock of the kernel's own times. */
  private static long now() {
    return ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
  }

  @Override
  public void close() {
    stop();
  }
}
