package dev.shakedown.injector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shakedown.core.fault.injection.Effect;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.fault.injection.Launch;
import dev.shakedown.core.fault.injection.Message;
import dev.shakedown.core.fault.injection.Message.Report;
import dev.shakedown.core.fault.injection.Message.Stage;
import dev.shakedown.core.fault.injection.ProcessCounts;
import dev.shakedown.core.fault.injection.ProcessEffect;
import dev.shakedown.core.fault.injection.Wire;
import dev.shakedown.core.fault.traffic.Cidr;
import dev.shakedown.core.fault.traffic.PacketFilter;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The real injector in a process of its own, with the test in the operator's place. */
final class InjectorProcess implements Closeable {
  static final Duration PATIENCE = Duration.ofSeconds(60);
  static final int PROBE_PORT = 8086;

  private final ServerSocket endpoint = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
  private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();
  private final Launch launch;
  private final Path namespaces;
  private final Path cgroups;
  private boolean signals;
  private List<String> wrapper = List.of();
  private Process process;
  private Socket connection;
  private volatile Report latest;
  private volatile PacketFilter filter;

  InjectorProcess(Hosts hosts, Duration deadline, String... victimAddresses) throws IOException {
    launch =
        new Launch(
            UUID.randomUUID().toString(),
            endpoint.getInetAddress().getHostAddress(),
            endpoint.getLocalPort(),
            "secret",
            Stream.of(victimAddresses).map(Cidr::parse).toList(),
            deadline);
    namespaces = hosts.folder;
    cgroups = hosts.cgroups;
    hosts.keep(this);
  }

  /** Starts one for the victim and waits until it is ready. */
  static InjectorProcess ready(Hosts hosts, Effect effect) throws IOException {
    var injector = new InjectorProcess(hosts, Duration.ofMinutes(5), Hosts.VICTIM, Hosts.VICTIM6);
    var first = injector.assign(effect);
    assertThat(first.stage()).as(first.trouble()).isEqualTo(Stage.READY);
    return injector;
  }

  /** As in a container that shares its process namespace with nothing. */
  InjectorProcess asPidOne() {
    wrapper = List.of("unshare", "--pid", "--fork", "--kill-child");
    return this;
  }

  /** Starts the process, and returns its first report. */
  Report assign(Effect effect) throws IOException {
    signals = effect instanceof ProcessEffect;
    start();
    endpoint.setSoTimeout((int) PATIENCE.toMillis());
    connection = endpoint.accept();
    endpoint.close();
    var lines =
        new BufferedReader(
            new InputStreamReader(connection.getInputStream(), StandardCharsets.UTF_8));
    assertThat(Wire.decode(lines.readLine())).isEqualTo(new Message.Hello("secret"));
    var victim =
        new Message.Victim("victim", launch.victimAddresses(), List.of(PROBE_PORT), Container.ID);
    send(new Message.Assignment(effect, List.of(victim), List.of(Cidr.parse(Hosts.NODE))));
    latest = (Report) Wire.decode(lines.readLine());
    var first = latest;
    Echo.untilClosed(
        () ->
            latest =
                (Report)
                    Wire.decode(
                        Optional.ofNullable(lines.readLine()).orElseThrow(EOFException::new)));
    return first;
  }

  /** Starts the process again, as the kubelet does after a crash. */
  void start() throws IOException {
    var java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    // Only what the chart grants, so that these tests show it to be enough.
    var builder =
        new ProcessBuilder(
            "setpriv",
            "--no-new-privs",
            "--bounding-set=-all,+sys_admin,"
                + (signals ? "+sys_ptrace,+kill" : "+net_admin,+net_raw"),
            java,
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Xmx128m",
            "--enable-native-access=ALL-UNNAMED",
            "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    builder.command().addAll(0, wrapper);
    builder.environment().putAll(launch.environment());
    builder.environment().put("SHAKEDOWN_NETNS_PATH", namespaces.toString());
    if (signals) {
      builder.environment().put("SHAKEDOWN_CGROUPS_PATH", cgroups.toString());
    }
    process =
        builder
            .redirectError(ProcessBuilder.Redirect.appendTo(new File("target/injector.log")))
            .start();
  }

  /** Starts the fault or changes its filter, and keeps renewing it. */
  InjectorProcess apply(PacketFilter wanted) {
    boolean first = filter == null;
    filter = wanted;
    if (first) {
      var unused = heart.scheduleAtFixedRate(this::heartbeat, 0, 1, TimeUnit.SECONDS);
    }
    awaitReport(report -> report.stage() == Stage.ACTIVE);
    return this;
  }

  private void heartbeat() {
    send(new Message.Apply(latest.clock(), filter));
  }

  /** The operator hangs: its connection stays open, and it says nothing more. */
  void stopHeartbeat() {
    heart.shutdown();
  }

  /** The operator dies. */
  void disconnect() throws IOException {
    stopHeartbeat();
    connection.close();
  }

  InjectorCounts withdraw() {
    stopHeartbeat();
    send(new Message.Withdraw());
    var last = awaitClean();
    assertThat(last.trouble()).isNull();
    return last.evidence().get("victim");
  }

  Report awaitClean() {
    return awaitReport(report -> report.stage() == Stage.CLEAN);
  }

  Report awaitReport(Predicate<Report> wanted) {
    return await().pollInterval(Duration.ofMillis(10)).atMost(PATIENCE).until(() -> latest, wanted);
  }

  Report latest() {
    return latest;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  int awaitExit() {
    return process.onExit().orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS).join().exitValue();
  }

  void signal(String name) throws IOException {
    assertThat(process.isAlive()).isTrue();
    var kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
    assertThat(kill.onExit().join().exitValue()).isZero();
  }

  synchronized void send(Message message) {
    try {
      connection.getOutputStream().write(Wire.encode(message).getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    heart.shutdownNow();
    endpoint.close();
    if (connection != null) {
      connection.close();
    }
    process.destroyForcibly().onExit().join();
  }

  static ProcessCounts counts(Report report) {
    assertThat(report.trouble()).isNull();
    return ProcessCounts.of(report.evidence().get("victim"));
  }
}
