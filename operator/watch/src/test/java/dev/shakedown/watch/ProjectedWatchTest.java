package dev.shakedown.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.KubeObject;
import dev.shakedown.watch.ProjectionStore.Contents;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a stand-in, since a real API server does not fail or store nonsense on request. */
class ProjectedWatchTest {
  private static final String MAPS = "configmaps";

  private final List<String> changes = new CopyOnWriteArrayList<>();
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ProjectedWatch<Integer> watch = new ProjectedWatch<>(changes::add, warnings::add);
  private final AtomicInteger compressedPages = new AtomicInteger();
  private volatile int listCode = 200;
  private volatile List<String> items = List.of();
  private HttpServer server;
  private KubernetesClient client;

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/api/v1/configmaps", this::answer);
    server.setExecutor(threads);
    server.start();
    var config =
        new ConfigBuilder(Config.empty())
            .withMasterUrl("http://127.0.0.1:" + server.getAddress().getPort())
            .withOnlyHttpWatches(true)
            .withRequestRetryBackoffLimit(0);
    client = new KubernetesClientBuilder().withConfig(config.build()).build();
  }

  @AfterEach
  void stop() {
    watch.close();
    threads.shutdownNow();
    server.stop(0);
    client.close();
  }

  @Test
  void aMalformedObjectIsLeftOutAndNamedAndEveryPageIsRead() {
    items = List.of(map("shop", "a", "1"), map("shop", "b", "many"), map("shop", "c", "3"));

    assertThat(watch.list(source())).isEqualTo(Sight.SEEN);

    assertThat(in("shop").objects()).containsExactly(1, 3);
    assertThat(warnings).singleElement().asString().startsWith("configmaps shop/b is left out");
  }

  @Test
  void anOwnerMayCloseItWhileAnEventWaitsForThatOwner() throws Exception {
    var reporting = new CountDownLatch(1);
    var owner = new CompletableFuture<Void>();
    items = List.of(map("shop", "a", "1"));
    var owned =
        new ProjectedWatch<Integer>(
            namespace -> {
              if (namespace.equals("other")) {
                reporting.countDown();
                owner.join();
              }
            },
            warnings::add);
    owned.follow(List.of(source()), Duration.ofMinutes(1));
    await().until(() -> owned.read(ProjectionStore::all).isPresent());
    events.add(event("ADDED", map("other", "a", "2")));
    assertThat(reporting.await(30, TimeUnit.SECONDS)).isTrue();

    try {
      assertThat(threads.submit(owned::close)).succeedsWithin(Duration.ofSeconds(10));
    } finally {
      owner.complete(null);
    }
  }

  @Test
  void aVersionMovesOnlyWithWhatIsKeptOfItsOwnNamespace() {
    items = List.of(map("shop", "a", "1"), map("other", "a", "1"));
    follow();
    long before = in("shop").version();

    events.add(event("MODIFIED", map("shop", "a", "01")));
    events.add(event("MODIFIED", map("other", "a", "2")));

    await().until(() -> changes.contains("other"));
    assertThat(in("other").objects()).containsExactly(2);
    assertThat(in("shop").version()).isEqualTo(before);
    assertThat(changes).doesNotContain("shop");
  }

  @Test
  void whatWasDeletedWhileTheWatchHadExpiredGoesWithTheNextList() {
    items = List.of(map("shop", "a", "1"), map("shop", "b", "2"));
    follow();

    items = List.of(map("shop", "b", "2"));
    events.add(event("ERROR", "{\"apiVersion\":\"v1\",\"kind\":\"Status\",\"code\":410}"));

    await().until(() -> in("shop").objects().equals(List.of(2)));
  }

  @Test
  void aRefusalIsNoEmptyListAndIsTriedAgain() {
    items = List.of(map("shop", "a", "1"));
    listCode = 403;
    assertThat(sight()).isEmpty();

    watch.follow(List.of(source()), Duration.ofMillis(50));
    await().until(() -> sight().equals(Optional.of(Sight.FORBIDDEN)));
    listCode = 200;

    await().until(() -> sight().equals(Optional.of(Sight.SEEN)));
    assertThat(in("shop").objects()).containsExactly(1);
  }

  @Test
  void onlyACustomResourceIsTakenToBeAbsentOnA404() {
    listCode = 404;
    var builtIn = source();

    assertThat(watch.list(builtIn)).isEqualTo(Sight.FAILING);
    assertThat(
            watch.list(
                new Source<>(
                    MAPS, builtIn.api(), builtIn.pages(), builtIn.projection(), 1, () -> true)))
        .isEqualTo(Sight.SEEN);
  }

  @Test
  void aKindOfTheModelIsListedWithGzipPageByPage() {
    items = List.of(map("shop", "a", "1"), map("shop", "b", "2"));
    var model = new ProjectedWatch<KubeObject>(changes::add, warnings::add);

    assertThat(model.list(Source.of(client, Kind.CONFIG_MAP, null))).isEqualTo(Sight.SEEN);

    assertThat(compressedPages).hasValue(2);
    assertThat(model.read(store -> store.in("shop")).orElseThrow().value().objects())
        .extracting(KubeObject::name)
        .containsExactly("a", "b");
  }

  @Test
  void aRefusalWithNoStatusInItKeepsItsCode() {
    var model = new ProjectedWatch<KubeObject>(changes::add, warnings::add);
    var source = Source.of(client, Kind.CONFIG_MAP, null);

    listCode = 403;
    assertThat(model.list(source)).isEqualTo(Sight.FORBIDDEN);
    listCode = 502;
    assertThatThrownBy(() -> model.list(source)).hasMessageContaining("configmaps got HTTP 502");
  }

  private void follow() {
    watch.follow(List.of(source()), Duration.ofMinutes(1));
    await().until(() -> sight().isPresent());
  }

  private Source<ConfigMap, Integer> source() {
    return Source.of(
        MAPS, client.configMaps().inAnyNamespace(), it -> Integer.valueOf(it.getData().get("n")));
  }

  private Optional<Sight> sight() {
    return watch.read(_ -> true).map(reading -> reading.sights().get(MAPS));
  }

  private Contents<Integer> in(String namespace) {
    return watch.read(store -> store.in(namespace)).orElseThrow().value();
  }

  private static String map(String namespace, String name, String n) {
    return """
    {"apiVersion":"v1","kind":"ConfigMap","data":{"n":"%s"},\
    "metadata":{"namespace":"%s","name":"%s","resourceVersion":"1"}}\
    """
        .formatted(n, namespace, name);
  }

  private static String event(String type, String object) {
    return "{\"type\":\"%s\",\"object\":%s}\n".formatted(type, object);
  }

  /** A list has one object on each page. */
  private void answer(HttpExchange exchange) throws IOException {
    String query = exchange.getRequestURI().getQuery();
    boolean gzip =
        listCode == 200 && "gzip".equals(exchange.getRequestHeaders().getFirst("Accept-Encoding"));
    if (gzip) {
      exchange.getResponseHeaders().set("Content-Encoding", "gzip");
      compressedPages.incrementAndGet();
    }
    exchange.sendResponseHeaders(listCode, 0);
    try (exchange;
        var body =
            gzip ? new GZIPOutputStream(exchange.getResponseBody()) : exchange.getResponseBody()) {
      if (query.contains("watch=true")) {
        for (String event = ""; !event.contains("ERROR"); body.flush()) {
          event = events.take();
          body.write(event.getBytes(UTF_8));
        }
      } else if (listCode == 200) {
        int page = Integer.parseInt(query.replaceFirst(".*continue=(\\d+).*|.*", "0$1"));
        body.write(
            """
            {"apiVersion":"v1","kind":"ConfigMapList","items":[%s],\
            "metadata":{"resourceVersion":"1","continue":"%s"}}\
            """
                .formatted(items.get(page), page + 1 < items.size() ? page + 1 : "")
                .getBytes(UTF_8));
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
