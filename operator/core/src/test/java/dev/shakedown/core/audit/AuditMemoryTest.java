package dev.shakedown.core.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.core.audit.checks.Rule;
import dev.shakedown.core.audit.model.ClusterView;
import dev.shakedown.core.audit.model.Inventory;
import dev.shakedown.core.kube.model.Kind;
import dev.shakedown.core.kube.model.KubeObject;
import java.time.Instant;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** The objects are those of the checks' own cases, so every rule has something to find. */
class AuditMemoryTest {
  private static final List<Rule> RULES = Rules.all();
  private static final List<Case> CASES = Case.all();
  private static final List<List<KubeObject>> OBJECTS =
      CASES.stream()
          .map(
              it ->
                  it.inventory(it.objects()).objects().values().stream()
                      .flatMap(List::stream)
                      .toList())
          .toList();

  private final AuditMemory memory = new AuditMemory();
  private final Map<List<Object>, KubeObject> cluster = new LinkedHashMap<>();

  @Property(tries = 100, seed = "18", shrinking = ShrinkingMode.OFF)
  void afterAnyChangesAnAuditWithAMemoryEqualsAFullOne(@ForAll long seed) {
    var random = new Random(seed);
    var unseen = EnumSet.noneOf(Kind.class);
    cluster.clear();
    pick(OBJECTS, random).forEach(this::put);
    for (int step = 0; step < 25; step++) {
      switch (random.nextInt(10)) {
        case 0 -> pick(OBJECTS, random).forEach(this::put);
        case 1, 2 -> cluster.remove(pick(List.copyOf(cluster.keySet()), random));
        case 3 -> {
          var kind = pick(List.of(Kind.values()), random);
          if (!unseen.remove(kind)) {
            unseen.add(kind);
          }
        }
        default -> put(pick(pick(OBJECTS, random), random));
      }
      if (cluster.isEmpty()) {
        return;
      }
      assertSameAsFull(Inventory.ofCluster(cluster.values(), Set.copyOf(unseen), null));
    }
  }

  /** Chance seldom takes away the one object that a finding rests on. */
  @Test
  void eachObjectOfEachCaseCanGoAndComeBack() {
    for (var objects : OBJECTS) {
      for (var gone : objects) {
        var rest = objects.stream().filter(it -> !it.equals(gone)).toList();
        audit(Inventory.ofCluster(objects, Set.of(), null), memory);
        assertSameAsFull(Inventory.ofCluster(rest, Set.of(), null));
      }
      assertSameAsFull(Inventory.ofCluster(objects, Set.of(), null));
    }
  }

  @Test
  void onlyTheWorkloadThatChangedIsJudgedAgain() {
    var before = Case.of("{nodes: [a1], others: {cart: {}}}");
    var after = Case.of("{nodes: [a1], others: {cart: {pod: {terminationGracePeriodSeconds: 0}}}}");
    audit(before.inventory(before.objects()), memory);
    audit(before.inventory(before.objects()), memory);
    long ofBoth = memory.recalled();

    assertSameAsFull(after.inventory(after.objects()));

    assertThat(ofBoth).isGreaterThan(RULES.size() / 2);
    assertThat(memory.recalled() - ofBoth).isEqualTo(ofBoth / 2);
  }

  private void assertSameAsFull(Inventory inventory) {
    assertThat(audit(inventory, memory)).isEqualTo(audit(inventory, null));
  }

  private static AuditReport audit(Inventory inventory, AuditMemory memory) {
    var view = new ClusterView(inventory);
    return new Auditor(RULES, memory, Integer.MAX_VALUE)
        .audit(view, AuditScope.everything(view), Exemptions.unscoped(List.of(), Instant.EPOCH));
  }

  private void put(KubeObject object) {
    cluster.put(List.of(object.getClass(), object.ref()), object);
  }

  private static <T> T pick(List<T> all, Random random) {
    return all.get(random.nextInt(all.size()));
  }
}
