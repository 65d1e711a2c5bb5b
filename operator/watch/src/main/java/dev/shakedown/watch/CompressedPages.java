package dev.shakedown.watch;

import dev.shakedown.core.kube.model.Kind;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.ListOptions;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.utils.URLUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Lists a kind with gzip, which Fabric8 never asks for. The quick compiler does not use the CPU's
 * cipher instructions, so decrypting a plain list takes longer than reading it.
 */
record CompressedPages(KubernetesClient client, Kind kind, @Nullable String namespace) {
  private static final int BUFFER_BYTES = 8192;

  GenericKubernetesResourceList get(ListOptions options) {
    var http = client.getHttpClient();
    var json = client.getKubernetesSerialization();
    var request =
        http.newHttpRequestBuilder()
            .url(url(options))
            .header("Accept-Encoding", "gzip")
            .timeout(client.getConfiguration().getRequestTimeout(), TimeUnit.MILLISECONDS)
            .build();
    try {
      var response = http.sendAsync(request, byte[].class).join();
      if (!response.isSuccessful()) {
        throw refusal(response);
      }
      InputStream sent = new ByteArrayInputStream(response.body());
      // The API server compresses only answers of over 128 KiB.
      boolean compressed = response.headers("Content-Encoding").contains("gzip");
      try (var body = compressed ? new GZIPInputStream(sent, BUFFER_BYTES) : sent) {
        return json.unmarshal(body, GenericKubernetesResourceList.class);
      }
    } catch (CompletionException | IOException e) {
      throw new KubernetesClientException("%s could not be listed".formatted(kind.resource()), e);
    }
  }

  private KubernetesClientException refusal(HttpResponse<byte[]> response) {
    Status status;
    try {
      status =
          client
              .getKubernetesSerialization()
              .unmarshal(new ByteArrayInputStream(response.body()), Status.class);
    } catch (RuntimeException pageOfAProxy) {
      status = null;
    }
    String message =
        status == null || status.getMessage() == null
            ? "the list of %s got HTTP %d".formatted(kind.resource(), response.code())
            : status.getMessage();
    return new KubernetesClientException(message, response.code(), status);
  }

  private URL url(ListOptions options) {
    var url =
        new URLUtils.URLBuilder(
                URLUtils.join(
                    client.getMasterUrl().toString(),
                    kind.group().isEmpty() ? "api" : "apis",
                    kind.apiVersion(),
                    (namespace == null ? "" : "namespaces/" + namespace + "/")
                        + kind.definition().getPlural()))
            .addQueryParameter("limit", options.getLimit().toString());
    if (options.getContinue() != null) {
      url.addQueryParameter("continue", options.getContinue());
    }
    return url.build();
  }
}
