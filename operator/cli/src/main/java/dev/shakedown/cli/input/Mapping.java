package dev.shakedown.cli.input;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A YAML or JSON mapping that remembers its lines. A large audit holds millions, nearly all with a
 * few keys, so they are plain arrays.
 */
public final class Mapping extends AbstractMap<String, @Nullable Object> {
  /** With more keys than this, going through them is slower than an index. */
  private static final int MOST_UNINDEXED = 16;

  private static final int SLOTS_EACH = 3;

  private final int line;
  private int size;

  /** Each key, its value, and its line less the mapping's: a small number, whose box is shared. */
  private @Nullable Object[] slots = new Object[SLOTS_EACH];

  private @Nullable Map<Object, Integer> positions;

  public Mapping(int line) {
    this.line = line;
  }

  public int line() {
    return line;
  }

  public void put(String key, @Nullable Object value, int keyLine) {
    int index = indexOf(key);
    if (index < 0) {
      index = size++;
      if (SLOTS_EACH * size > slots.length) {
        slots = Arrays.copyOf(slots, SLOTS_EACH * (size > MOST_UNINDEXED ? 2 * size : size));
      }
      slots[SLOTS_EACH * index] = key;
      slots[SLOTS_EACH * index + 2] = keyLine - line;
      if (size > MOST_UNINDEXED) {
        positions = requireNonNullElseGet(positions, HashMap::new);
        for (int i = positions.size(); i < size; i++) {
          positions.put(keyAt(i), i);
        }
      }
    }
    slots[SLOTS_EACH * index + 1] = value;
  }

  /** The line of the deepest part that exists of a path such as {@code spec.ports[0].name}. */
  public int lineOf(String path) {
    Object node = this;
    int found = line;
    for (var steps = new StringTokenizer(path, ".[]"); steps.hasMoreTokens(); ) {
      var step = steps.nextToken();
      if (node instanceof Mapping mapping && mapping.containsKey(step)) {
        found = mapping.lineAt(mapping.indexOf(step));
        node = mapping.get(step);
      } else if (node instanceof List<?> list
          && isIndex(step)
          && Integer.parseInt(step) < list.size()) {
        node = list.get(Integer.parseInt(step));
        found = node instanceof Mapping item ? item.line : found;
      } else {
        break;
      }
    }
    return found;
  }

  /** Whether a step of a path is a place in a list. */
  public static boolean isIndex(String step) {
    return !step.isEmpty()
        && step.length() < 10
        && step.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  /** What is at a path of keys, or null. */
  public @Nullable Object at(String... keys) {
    Object node = this;
    for (var key : keys) {
      node = node instanceof Mapping mapping ? mapping.get(key) : null;
    }
    return node;
  }

  /** The scalar at a path of keys, or the empty text. */
  public String text(String... keys) {
    var value = at(keys);
    return value instanceof String || value instanceof Quoted ? value.toString() : "";
  }

  public List<?> list(String... keys) {
    return at(keys) instanceof List<?> list ? list : List.of();
  }

  /** The mapping at a path of keys, or an empty one. */
  public Mapping mapping(String... keys) {
    return at(keys) instanceof Mapping mapping ? mapping : new Mapping(line);
  }

  /** The mappings in the list at a path of keys. */
  public List<Mapping> mappings(String... keys) {
    return list(keys).stream().filter(Mapping.class::isInstance).map(Mapping.class::cast).toList();
  }

  /** A copy with one key set. */
  public Mapping with(String key, @Nullable Object value) {
    var copy = rebuilt(name -> name, same -> same);
    copy.put(key, value, line);
    return copy;
  }

  /** A copy with the same lines. A key that becomes the empty text is left out. */
  public Mapping rebuilt(UnaryOperator<String> keys, UnaryOperator<@Nullable Object> change) {
    var copy = new Mapping(line);
    for (int i = 0; i < size; i++) {
      var key = keys.apply(keyAt(i));
      if (!key.isEmpty()) {
        copy.put(key, change.apply(valueAt(i)), lineAt(i));
      }
    }
    return copy;
  }

  @Override
  public @Nullable Object get(Object key) {
    int index = indexOf(key);
    return index < 0 ? null : valueAt(index);
  }

  @Override
  public boolean containsKey(Object key) {
    return indexOf(key) >= 0;
  }

  @Override
  public int size() {
    return size;
  }

  /** The inherited view would stay with each mapping for as long as that lives. */
  @Override
  public Set<String> keySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<String> iterator() {
        return IntStream.range(0, size).mapToObj(Mapping.this::keyAt).iterator();
      }

      @Override
      public boolean contains(Object key) {
        return containsKey(key);
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  @Override
  public Set<Map.Entry<String, @Nullable Object>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Map.Entry<String, @Nullable Object>> iterator() {
        var entries = new ArrayList<Map.Entry<String, @Nullable Object>>(size);
        for (int i = 0; i < size; i++) {
          entries.add(new SimpleImmutableEntry<>(keyAt(i), valueAt(i)));
        }
        return Collections.unmodifiableList(entries).iterator();
      }

      @Override
      public int size() {
        return size;
      }
    };
  }

  private String keyAt(int index) {
    return (String) requireNonNull(slots[SLOTS_EACH * index]);
  }

  private @Nullable Object valueAt(int index) {
    return slots[SLOTS_EACH * index + 1];
  }

  private int lineAt(int index) {
    return line + (Integer) requireNonNull(slots[SLOTS_EACH * index + 2]);
  }

  private int indexOf(Object key) {
    if (positions != null) {
      return positions.getOrDefault(key, -1);
    }
    for (int i = 0; i < size; i++) {
      if (keyAt(i).equals(key)) {
        return i;
      }
    }
    return -1;
  }
}
