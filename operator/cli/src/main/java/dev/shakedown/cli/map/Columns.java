package dev.shakedown.cli.map;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Arranges the slots of each column, so that edges cross seldom and run level. */
final class Columns {
  private static final int SWEEPS = 24;

  /** Neighbours that want to be closer than they can, and so move as one. */
  private record Block(double sum, int count) {
    double mean() {
      return sum / count;
    }
  }

  private Columns() {}

  /** Sorts each column by where its neighbours are, to and fro, and keeps the best result. */
  static void order(List<List<Slot>> columns) {
    List<List<Slot>> best = List.of();
    long fewest = Long.MAX_VALUE;
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      boolean rightwards = sweep % 2 == 0;
      for (List<Slot> column : rightwards ? columns : columns.reversed()) {
        var wanted = new HashMap<Slot, Double>();
        column.forEach(
            slot -> wanted.put(slot, mean((rightwards ? slot.left : slot.right).stream(), slot.y)));
        // Slots with no neighbour on that side keep their places.
        var movable =
            column.stream()
                .filter(slot -> !(rightwards ? slot.left : slot.right).isEmpty())
                .sorted(comparingDouble(slot -> wanted.getOrDefault(slot, 0.0)))
                .toList()
                .iterator();
        column.replaceAll(
            slot -> (rightwards ? slot.left : slot.right).isEmpty() ? slot : movable.next());
        number(column);
      }
      columns.forEach(Columns::swapNeighbours);
      long crossings = columns.stream().mapToLong(Columns::crossings).sum();
      if (crossings < fewest) {
        fewest = crossings;
        best = columns.stream().map(List::copyOf).toList();
      }
    }
    for (int i = 0; i < best.size(); i++) {
      columns.set(i, best.get(i));
    }
  }

  /** Moves each slot towards its neighbours, as far as the order of its column allows. */
  static void space(List<List<Slot>> columns) {
    columns.forEach(column -> column.forEach(slot -> slot.y = 0));
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      (sweep % 2 == 0 ? columns : columns.reversed()).forEach(Columns::settle);
    }
    List<Slot> all = columns.stream().flatMap(List::stream).toList();
    double top = all.stream().mapToDouble(slot -> slot.y - slot.height() / 2).min().orElse(0);
    all.forEach(slot -> slot.y -= top);
  }

  /** The least-squares fit that keeps the order: slots that would overlap are pooled. */
  private static void settle(List<Slot> column) {
    double[] offsets = new double[column.size()];
    var blocks = new ArrayList<Block>();
    for (int i = 0; i < column.size(); i++) {
      Slot slot = column.get(i);
      offsets[i] = i == 0 ? 0 : offsets[i - 1] + (column.get(i - 1).height() + slot.height()) / 2;
      var block =
          new Block(
              mean(Stream.concat(slot.left.stream(), slot.right.stream()), slot.y) - offsets[i], 1);
      while (!blocks.isEmpty() && blocks.getLast().mean() > block.mean()) {
        Block above = blocks.removeLast();
        block = new Block(above.sum + block.sum, above.count + block.count);
      }
      blocks.add(block);
    }
    int i = 0;
    for (Block block : blocks) {
      for (int end = i + block.count; i < end; i++) {
        column.get(i).y = block.mean() + offsets[i];
      }
    }
  }

  private static void swapNeighbours(List<Slot> column) {
    boolean swapped = true;
    for (int pass = 0; swapped && pass < column.size(); pass++) {
      swapped = false;
      for (int i = 1; i < column.size(); i++) {
        Slot upper = column.get(i - 1);
        Slot lower = column.get(i);
        if (crossed(lower.left, upper.left) + crossed(lower.right, upper.right)
            < crossed(upper.left, lower.left) + crossed(upper.right, lower.right)) {
          Collections.swap(column, i - 1, i);
          swapped = true;
        }
      }
    }
    number(column);
  }

  /** Those among the edges to the next column. */
  private static long crossings(List<Slot> column) {
    long count = 0;
    for (int upper = 0; upper < column.size(); upper++) {
      for (int lower = upper + 1; lower < column.size(); lower++) {
        count += crossed(column.get(upper).right, column.get(lower).right);
      }
    }
    return count;
  }

  private static long crossed(Set<Slot> ofUpper, Set<Slot> ofLower) {
    long count = 0;
    for (Slot one : ofUpper) {
      for (Slot other : ofLower) {
        count += one.y > other.y ? 1 : 0;
      }
    }
    return count;
  }

  private static void number(List<Slot> column) {
    for (int i = 0; i < column.size(); i++) {
      column.get(i).y = i;
    }
  }

  private static double mean(Stream<Slot> slots, double fallback) {
    return slots.mapToDouble(slot -> slot.y).average().orElse(fallback);
  }
}
