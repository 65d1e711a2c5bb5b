package dev.shakedown.core.fault.request;

import dev.shakedown.api.experiment.Proof;
import dev.shakedown.core.fault.injection.Counted;
import dev.shakedown.core.fault.injection.Effect.AlterRequests;
import dev.shakedown.core.fault.injection.InjectorCounts;
import dev.shakedown.core.text.Wording;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says what {@code requests} did, or from the connections that it saw, why it did nothing. */
record RequestProof(AlterRequests effect, Map<String, InjectorCounts> evidence) {
  static final String USE_PACKETS =
      "use a packet fault, such as latency, connectionReset or partition";

  Proof proof() {
    String verb =
        effect.onlyDelays()
            ? "delayed"
            : effect.delayMicros() > 0 ? "altered and delayed" : "altered";
    Proof counted =
        new Counted("matching request", verb, "requestsMatched", RequestFault.TYPE.proofCounter())
            .proof(evidence, this::whyUnproven);
    var total = InjectorCounts.total(evidence.values());
    var counters = new TreeMap<>(counted.counters());
    counters.putAll(total.tallies());
    String message = counted.message();
    long encrypted = total.tally(AlterRequests.TLS);
    if (counted.proven() && encrypted > 0) {
      message += " %s passed unread.".formatted(Wording.count(encrypted, "TLS connection"));
    }
    long reset = total.tally(AlterRequests.RECONNECTED);
    if (counted.proven() && reset > 0) {
      message += " It began by resetting %s.".formatted(Wording.count(reset, "open connection"));
    }
    return new Proof(counted.proven(), message, counters, counted.measuredDelay());
  }

  private String whyUnproven(String pods, long matched) {
    if (matched > 0) {
      return "None of %s of %s was altered; %s."
          .formatted(
              Wording.count(matched, "matching request"),
              pods,
              effect.grpcStatus() != 0 && effect.status() == 0
                  ? "respond.grpcStatus answers only gRPC calls, so give respond.status for others,"
                      + " or run it for longer"
                  : "run it for longer, or under more traffic");
    }
    List<InjectorCounts> untouched =
        evidence.values().stream().filter(seen -> seen.affected() == 0).toList();
    var seen = InjectorCounts.total(untouched);
    String where =
        effect.outgoing()
            ? "from %s to the peer".formatted(pods)
            : "to port %d of %s".formatted(effect.port(), pods);
    if (seen.tally(AlterRequests.TLS) > 0) {
      return "%s %s used TLS, whose requests cannot be read without its keys; %s."
          .formatted(
              Wording.count(seen.tally(AlterRequests.TLS), "connection"), where, USE_PACKETS);
    }
    if (seen.tally(AlterRequests.NOT_HTTP) > 0) {
      return "%s %s carried neither HTTP nor gRPC; %s."
          .formatted(
              Wording.count(seen.tally(AlterRequests.NOT_HTTP), "connection"), where, USE_PACKETS);
    }
    return effect.reconnect()
        ? "No request %s matched; check the port and match, and that such requests are made during the run."
            .formatted(where)
        : "No request on a new connection %s matched; check the port and match, and set reconnect: true if clients keep their connections, as gRPC's do."
            .formatted(where);
  }
}
