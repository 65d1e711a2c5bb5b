package dev.shakedown.injector.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.core.fault.injection.Message;
import dev.shakedown.injector.linux.Attributes;
import dev.shakedown.injector.linux.Netlink;
import dev.shakedown.injector.linux.Netlink.Frame;
import dev.shakedown.injector.linux.NetworkNamespace;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The nftables table that holds everything one run puts into one victim's namespace. The victim's
 * own tables, routes and qdiscs are never written, so deleting this table restores it.
 *
 * <p>Rules do harm only behind {@link #LEASED}, which matches while the set {@code lease} has
 * elements. The kernel removes those when their time is up, whichever processes are alive.
 */
public final class Table {
  /** The condition that puts a rule under the lease. */
  public static final String LEASED = "meta nfproto @lease";

  /** For the rules that end what the lease allowed: connections that outlast it. */
  public static final String NOT_LEASED = "meta nfproto != @lease";

  /** The chain that hands packets to the queue, once {@link #attachQueue} has filled it. */
  static final String QUEUE_CHAIN = "to_queue";

  private static final String PREFIX = "shakedown_";
  private static final String NFT =
      Stream.of("/usr/sbin/nft", "/sbin/nft")
          .filter(path -> Files.isExecutable(Path.of(path)))
          .findFirst()
          .orElse("nft");

  // From linux/netfilter/nf_tables.h.
  private static final int SUBSYSTEM = 10;
  private static final int GET_TABLE = SUBSYSTEM << 8 | 1;
  private static final int NEW_RULE = SUBSYSTEM << 8 | 6;
  private static final int GET_ELEMENTS = SUBSYSTEM << 8 | 13;
  private static final int GET_OBJECT = SUBSYSTEM << 8 | 19;
  private static final int BATCH_BEGIN = 16;
  private static final int BATCH_END = 17;
  private static final int CREATE_AND_APPEND = 0xc00;
  private static final int INET = 1;

  private final NetworkNamespace namespace;
  private final String name;

  private Table(NetworkNamespace namespace, String name) {
    this.namespace = namespace;
    this.name = name;
  }

  public static Table ofRun(NetworkNamespace namespace, String runId) {
    return new Table(namespace, PREFIX + runId.replace('-', '_'));
  }

  /** The tables that any run has in this namespace. */
  public static List<Table> allIn(NetworkNamespace namespace) throws IOException {
    return ask(namespace, GET_TABLE, Netlink.DUMP, new Attributes()).stream()
        .flatMap(table -> table.text(/* NFTA_TABLE_NAME */ 1).stream())
        .filter(name -> name.matches(PREFIX + "\\w+"))
        .map(name -> new Table(namespace, name))
        .toList();
  }

  /** Creates the table with no lease, so that nothing in {@code body} matches yet. */
  public void create(String body) throws IOException {
    nft(
        "table inet %s {\nset lease { type nf_proto; flags timeout; }\n%s}\n"
            .formatted(name, body));
  }

  /** Replaces the rules of these chains in one step. */
  public void refill(List<Chain> chains) throws IOException {
    var script = new StringBuilder();
    for (var chain : chains) {
      script.append("flush chain inet %s %s\n".formatted(name, chain.name()));
      for (var rule : chain.rules()) {
        script.append("add rule inet %s %s %s\n".formatted(name, chain.name(), rule));
      }
    }
    nft(script.toString());
  }

  /** A chain's name, with its rules in nft's language. */
  public record Chain(String name, List<String> rules) {}

  /** Lets the rules match for this long from now, and never for longer than one lease. */
  public void lease(Duration time) throws IOException {
    // A timeout of 0 would mean for ever, and older kernels do not renew an element that exists.
    long millis = Math.clamp(time.toMillis(), 10, Message.LEASE.toMillis());
    nft(
        """
        flush set inet %1$s lease
        add element inet %1$s lease { ipv4 timeout %2$dms, ipv6 timeout %2$dms }
        """
            .formatted(name, millis));
  }

  public void endLease() throws IOException {
    nft("flush set inet %s lease\n".formatted(name));
  }

  public boolean isLeased() throws IOException {
    return !keys("lease").isEmpty();
  }

  /** The elements of a set. Each part of a key is padded to four bytes. */
  public List<ByteBuffer> keys(String set) throws IOException {
    return List.copyOf(packetsByKey(set).keySet());
  }

  /** The same, each with the packets that its counter has seen, or 0 if it has none. */
  public Map<ByteBuffer, Long> packetsByKey(String set) throws IOException {
    var question = new Attributes().with(/* TABLE */ 1, name).with(/* SET */ 2, set);
    var found = new LinkedHashMap<ByteBuffer, Long>();
    ask(namespace, GET_ELEMENTS, Netlink.DUMP, question).stream()
        .flatMap(answer -> answer.nested(/* ELEMENTS */ 3))
        .flatMap(elements -> elements.nested(/* ELEMENT */ 1))
        .forEach(
            element -> {
              long packets =
                  packets(
                      element.nested(/* EXPRESSION */ 7).flatMap(it -> it.nested(/* DATA */ 2)));
              element
                  .nested(/* KEY */ 1)
                  .flatMap(key -> key.get(/* VALUE */ 1).stream())
                  .forEach(key -> found.put(ByteBuffer.wrap(key), packets));
            });
    return found;
  }

  /** How many packets the named counter has seen. */
  public long count(String counter) throws IOException {
    var object =
        new Attributes()
            .with(/* TABLE */ 1, name)
            .with(/* NAME */ 2, counter)
            .with(/* TYPE */ 3, /* COUNTER */ 1);
    return packets(
        ask(namespace, GET_OBJECT, Netlink.ACKNOWLEDGE, object).stream()
            .flatMap(answer -> answer.nested(/* DATA */ 4)));
  }

  private static long packets(Stream<Attributes> counters) {
    return counters
        .flatMap(data -> data.get(/* PACKETS */ 2).stream())
        .mapToLong(packets -> ByteBuffer.wrap(packets).getLong())
        .sum();
  }

  /** Sends what reaches the queue chain to this queue, or on its way when nobody listens. */
  public void attachQueue(int number) throws IOException {
    try {
      refill(List.of(new Chain(QUEUE_CHAIN, List.of("queue num " + number + " bypass"))));
    } catch (IOException noNativeQueue) {
      attachQueueThroughXtables(number);
    }
  }

  /** Kernels without nft_queue may have xt_NFQUEUE, for which nft's language has no words. */
  private void attachQueueThroughXtables(int number) throws IOException {
    var options = ByteBuffer.allocate(8).order(ByteOrder.nativeOrder());
    options.putShort((short) number).putShort(/* queues */ (short) 1);
    options.putShort(/* bypass */ (short) 1);
    var target =
        new Attributes()
            .with(/* NAME */ 1, "NFQUEUE")
            .with(/* REVISION */ 2, 3)
            .with(/* INFO */ 3, options.array());
    var expression = new Attributes().with(/* NAME */ 1, "target").with(/* DATA */ 2, target);
    var rule =
        new Attributes()
            .with(/* TABLE */ 1, name)
            .with(/* CHAIN */ 2, QUEUE_CHAIN)
            .with(/* EXPRESSIONS */ 4, new Attributes().with(/* ELEMENT */ 1, expression));
    try (var netfilter = namespace.call(Netlink::netfilter)) {
      netfilter.ask(
          "the kernel has neither nft_queue nor xt_NFQUEUE with nft_compat",
          Frame.netfilter(BATCH_BEGIN, 0, 0, SUBSYSTEM, new Attributes()),
          Frame.netfilter(NEW_RULE, Netlink.ACKNOWLEDGE | CREATE_AND_APPEND, INET, 0, rule),
          Frame.netfilter(BATCH_END, 0, 0, SUBSYSTEM, new Attributes()));
    }
  }

  /** Does nothing when the table is not there. */
  public void delete() throws IOException {
    if (allIn(namespace).stream().anyMatch(table -> table.name.equals(name))) {
      nft("delete table inet %s\n".formatted(name));
    }
  }

  private static List<Attributes> ask(
      NetworkNamespace namespace, int type, int flags, Attributes question) throws IOException {
    try (var netfilter = namespace.call(Netlink::netfilter)) {
      return netfilter
          .ask("reading nftables", Frame.netfilter(type, flags, INET, 0, question))
          .stream()
          .map(frame -> frame.attributesAfter(4))
          .toList();
    }
  }

  private void nft(String script) throws IOException {
    var process =
        namespace.call(new ProcessBuilder(NFT, "-f", "-").redirectErrorStream(true)::start);
    try (var output = process.getInputStream()) {
      try (var input = process.getOutputStream()) {
        input.write(script.getBytes(UTF_8));
      }
      if (!process.waitFor(Message.LEASE.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new IOException("nft did not finish");
      }
      if (process.exitValue() != 0) {
        var complaint = new String(output.readAllBytes(), UTF_8).lines().limit(2).toList();
        throw new IOException("nft refused a rule: " + String.join(": ", complaint).strip());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      process.destroyForcibly();
    }
  }
}
