package dev.shakedown.watch;

import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.KubeObject;
import dev.shakedown.core.kube.read.ObjectReader;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.KubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One kind of object, and the little that is kept of each.
 *
 * @param resource as RBAC spells it, such as {@code deployments.apps}
 * @param projection throws for an object that is malformed
 * @param installed for a custom resource, asks whether the cluster has its API group
 */
public record Source<T extends HasMetadata, V>(
    String resource,
    FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?> api,
    Function<ListOptions, KubernetesResourceList<T>> pages,
    Function<T, V> projection,
    long pageSize,
    @Nullable BooleanSupplier installed) {

  /** Small enough for a page to be garbage before the collector promotes it. */
  private static final long PAGE_SIZE = 200;

  /** A kind of the cluster's model, in one namespace or else in all. */
  public static Source<GenericKubernetesResource, KubeObject> of(
      KubernetesClient client, Kind kind, @Nullable String namespace) {
    var api = client.genericKubernetesResources(kind.definition());
    var only = kind.isNamespaced() ? namespace : null;
    return new Source<>(
        kind.resource(),
        only != null ? api.inNamespace(only) : api.inAnyNamespace(),
        new CompressedPages(client, kind, only)::get,
        resource -> ObjectReader.read(kind, resource),
        kind.pageSize(),
        kind.isCustom() ? () -> client.getApiGroup(kind.group()) != null : null);
  }

  /** A kind that every cluster has, with a projection of its own. */
  public static <T extends HasMetadata, V> Source<T, V> of(
      String resource,
      FilterWatchListDeletable<T, ? extends KubernetesResourceList<T>, ?> api,
      Function<T, V> projection) {
    return new Source<>(resource, api, api::list, projection, PAGE_SIZE, null);
  }

  <R> Source<T, R> map(Function<V, R> further) {
    return new Source<>(resource, api, pages, projection.andThen(further), pageSize, installed);
  }
}
