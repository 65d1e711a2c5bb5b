package dev.shakedown.cli.map;

import dev.shakedown.core.map.CallGraph.Node;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A place in a column of the map: a node's box, or the lane of edges that pass by. */
public final class Slot {
  public static final int BOX_HEIGHT = 24;

  final Set<Slot> left = new LinkedHashSet<>();
  final Set<Slot> right = new LinkedHashSet<>();

  /** Its index while the column is ordered, and then the height of its middle. */
  double y;

  private final int column;
  private final @Nullable Node node;

  private Slot(int column, @Nullable Node node) {
    this.column = column;
    this.node = node;
  }

  static Slot in(List<List<Slot>> columns, int column, @Nullable Node node) {
    var slot = new Slot(column, node);
    slot.y = columns.get(column).size();
    columns.get(column).add(slot);
    return slot;
  }

  void join(Slot next) {
    right.add(next);
    next.left.add(this);
  }

  /** With the space around it. */
  double height() {
    return node == null ? 9 : BOX_HEIGHT + 12;
  }

  public int column() {
    return column;
  }

  /** A lane has none. */
  public @Nullable Node node() {
    return node;
  }

  public long middle() {
    return Math.round(y);
  }
}
