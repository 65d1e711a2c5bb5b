package dev.shakedown.injector.linux;

import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.injector.linux.Netlink.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A network namespace, pinned by a thread that lives in it. Whatever runs through {@link #call}
 * acts on this namespace and no other, even after its file or its addresses go to another pod.
 */
public final class NetworkNamespace implements Closeable {
  private static final int O_NONBLOCK = 0x800;
  private static final int O_CLOEXEC = 0x80000;
  private static final int CLONE_NEWNET = 0x40000000;
  private static final int RTM_GETLINK = 18;
  private static final int RTM_GETADDR = 22;
  private static final int RTM_GETROUTE = 26;
  private static final int LINK_HEADER = 16;
  private static final int ADDRESS_HEADER = 8;
  private static final int ROUTE_HEADER = 12;
  private static final int IFF_UP = 1;
  private static final int IFLA_MTU = 4;
  private static final int IFA_ADDRESS = 1;
  private static final int IFA_LOCAL = 2;
  private static final int RTA_GATEWAY = 5;
  private static final int LOOPBACK_INDEX = 1;

  private final Path file;
  private final Object identity;
  private final ExecutorService resident =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("netns").factory());

  /** Work that needs to be inside. Sockets and processes that it opens stay inside. */
  public interface Task<T> {
    T run() throws IOException;
  }

  private NetworkNamespace(Path file, Object identity) {
    this.file = file;
    this.identity = identity;
  }

  public static NetworkNamespace enter(Path file) throws IOException {
    int descriptor;
    try (var arena = Arena.ofConfined()) {
      var name = arena.allocateFrom(file.toString());
      descriptor = Libc.OPEN.call(name.address(), O_NONBLOCK | O_CLOEXEC);
    }
    try {
      var opened = identityOf(Path.of("/proc/self/fd/" + descriptor));
      var namespace = new NetworkNamespace(file, opened.orElseThrow());
      try {
        namespace.call(() -> Libc.SETNS.call(descriptor, CLONE_NEWNET));
      } catch (IOException e) {
        namespace.close();
        throw e;
      }
      return namespace;
    } finally {
      Libc.CLOSE.attempt(descriptor);
    }
  }

  public <T> T call(Task<T> task) throws IOException {
    try {
      return resident.submit(task::run).get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** The addresses of every interface but loopback. */
  public List<Cidr> addresses() throws IOException {
    return dump(RTM_GETADDR, ADDRESS_HEADER).stream()
        .filter(frame -> frame.body().getInt(4) != LOOPBACK_INDEX)
        .map(frame -> frame.attributesAfter(ADDRESS_HEADER))
        .flatMap(found -> found.get(IFA_LOCAL).or(() -> found.get(IFA_ADDRESS)).stream())
        .map(Cidr::of)
        .toList();
  }

  /** The next hops of its routes. Under many CNIs the kubelet's probes come from one of them. */
  public List<Cidr> gateways() throws IOException {
    return dump(RTM_GETROUTE, ROUTE_HEADER).stream()
        .flatMap(frame -> frame.attributesAfter(ROUTE_HEADER).get(RTA_GATEWAY).stream())
        .map(Cidr::of)
        .toList();
  }

  /** Among the interfaces that are up, loopback aside. */
  public int largestMtu() throws IOException {
    return dump(RTM_GETLINK, LINK_HEADER).stream()
        .filter(
            frame ->
                frame.body().getInt(4) != LOOPBACK_INDEX && (frame.body().getInt(8) & IFF_UP) != 0)
        .flatMap(frame -> frame.attributesAfter(LINK_HEADER).get(IFLA_MTU).stream())
        .mapToInt(mtu -> ByteBuffer.wrap(mtu).order(ByteOrder.nativeOrder()).getInt())
        .max()
        .orElse(Integer.MAX_VALUE);
  }

  /** False once the container runtime has let go of it. */
  public boolean isInUse() {
    return isAt(file);
  }

  public boolean isAt(Path other) {
    return identityOf(other).filter(identity::equals).isPresent();
  }

  private List<Frame> dump(int type, int headerLength) throws IOException {
    try (var routing = call(Netlink::routing)) {
      var request = new Frame(type, Netlink.DUMP, ByteBuffer.allocate(headerLength));
      return routing.ask("reading addresses and routes", request);
    }
  }

  private static Optional<Object> identityOf(Path file) {
    try {
      return Optional.of(Files.readAttributes(file, BasicFileAttributes.class).fileKey());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  @Override
  public void close() {
    resident.shutdown();
  }
}
