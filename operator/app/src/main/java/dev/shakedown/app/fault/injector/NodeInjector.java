package dev.shakedown.app.fault.injector;

import dev.shakedown.app.cluster.ApiErrors;
import dev.shakedown.app.fault.Poller;
import dev.shakedown.core.fault.RunContext;
import dev.shakedown.core.fault.injection.Launch;
import dev.shakedown.core.fault.injection.Message.Assignment;
import dev.shakedown.core.fault.injection.Message.Stage;
import dev.shakedown.core.fault.traffic.Cidr;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** One injector, from the creation of its Job until its victims are known to be clean. */
final class NodeInjector {
  private static final Logger LOG = Logger.getLogger(NodeInjector.class);
  private static final Duration START_LIMIT = Duration.ofSeconds(60);

  private final InjectorJobs jobs;
  private final InjectorEndpoint endpoint;
  private final RunContext context;
  private final String node;
  private final Assignment assignment;
  private final Conversation conversation;
  private final InjectorExit exit;
  private final Poller startWatch = new Poller("injector-start");
  private InjectorEndpoint.@Nullable Invitation invitation;
  private volatile @Nullable String startFailure;

  NodeInjector(
      InjectorJobs jobs,
      InjectorEndpoint endpoint,
      RunContext context,
      String node,
      Assignment assignment) {
    this.jobs = jobs;
    this.endpoint = endpoint;
    this.context = context;
    this.node = node;
    this.assignment = assignment;
    conversation = new Conversation(assignment, context.wake());
    exit = new InjectorExit(jobs, context, node);
  }

  void start(Duration deadline) {
    var invited = endpoint.invite(conversation::hold);
    invitation = invited;
    List<Cidr> addresses =
        assignment.victims().stream().flatMap(victim -> victim.addresses().stream()).toList();
    jobs.create(
        context,
        node,
        new Launch(
            context.run().faultId(),
            invited.host(),
            invited.port(),
            invited.secret(),
            addresses,
            deadline),
        assignment.effect());
    long giveUpAt = System.nanoTime() + START_LIMIT.toNanos();
    startWatch.repeat(Duration.ofSeconds(1), () -> started(giveUpAt));
  }

  private boolean started(long giveUpAt) {
    if (!conversation.began()) {
      InjectorJobs.Obstacle obstacle = jobs.obstacle(jobName());
      if (!conversation.began() && (obstacle.lasting() || System.nanoTime() - giveUpAt > 0)) {
        startFailure = "did not start: " + obstacle.what();
        context.wake().run();
      }
    }
    return conversation.began() || startFailure != null;
  }

  Conversation conversation() {
    return conversation;
  }

  /** One sentence, without its full stop. */
  Optional<String> failure() {
    return Optional.ofNullable(startFailure)
        .or(conversation::failure)
        .map(what -> "The injector on node %s %s".formatted(node, what));
  }

  void withdraw() {
    conversation.withdraw();
    if (!isClean()) {
      exit.await();
    }
  }

  boolean isClean() {
    return !conversation.began() || conversation.reached(Stage.CLEAN) || exit.isConfirmed();
  }

  /**
   * A Job whose victims may not be clean is left to finish. It never throws, so that the other
   * nodes are closed too.
   */
  void close() {
    startWatch.close();
    exit.close();
    conversation.hangUp();
    if (invitation != null) {
      endpoint.revoke(invitation);
      try {
        if (isClean()) {
          jobs.delete(jobName());
        }
      } catch (KubernetesClientException e) {
        LOG.warnf("Job %s is left to expire: %s", jobName(), ApiErrors.describe(e));
      }
    }
  }

  private String jobName() {
    return InjectorJobs.name(context.run().faultId(), node);
  }
}
