package dev.shakedown.cli.input;

import dev.shakedown.cli.BadInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Builds plain trees from SnakeYAML's events, with anchors, merge keys and line numbers. Tags other
 * than !!str are ignored, so no input can name a class.
 */
final class YamlParser {
  private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");
  private static final Pattern HELM =
      Pattern.compile("\\{\\{-?\\s*(\\$?\\.(Values|Release|Chart)\\b|(include|template) )");

  private static final Pattern NO_BREAK_SPACE = Pattern.compile("(^-?|:)\u00A0");
  private static final Pattern DOCUMENT_START = Pattern.compile("\n---\\s");
  private static final int PIECE_CHARS = 128 << 10;

  /** Bounds the time that goes into reading one file again and again. */
  private static final int MOST_RESPELT_CHARS = 16 << 20;

  private record Piece(String text, int linesBefore) {}

  private record Anchored(@Nullable Object value, long size) {}

  private final String file;
  private final Parser events;
  private final Scalars scalars;
  private final int linesBefore;
  private final long mostAliased;
  private final Map<String, Anchored> anchors = new HashMap<>();

  /** Most keys and values come again and again, and one copy of each is enough. */
  private final Map<String, String> texts = new HashMap<>();

  private long values;
  private long aliased;
  private int templateLine;

  private YamlParser(String file, Piece piece, int pieces, Scalars scalars) {
    linesBefore = piece.linesBefore();
    mostAliased = Limits.ALIASED_VALUES / pieces;
    this.scalars = scalars;
    this.file = file;
    var options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    events = new ParserImpl(new StreamReader(piece.text()), options);
  }

  static List<Document> parse(String file, String text, Scalars scalars) {
    refuseLongLines(file, text);
    var pieces = pieces(text);
    if (pieces.size() > 1) {
      try {
        return pieces.parallelStream()
            .map(piece -> new YamlParser(file, piece, pieces.size(), scalars).documents())
            .flatMap(List::stream)
            .toList();
      } catch (YAMLException | BadInputException _) {
        // Read as a whole, it gives the first error, or the anchor that another piece defines.
      }
    }
    return parseWhole(file, text, scalars, MOST_RESPELT_CHARS / Math.max(text.length(), 1 << 16));
  }

  private static List<Document> parseWhole(String file, String text, Scalars scalars, int retries) {
    try {
      return new YamlParser(file, new Piece(text, 0), 1, scalars).documents();
    } catch (MarkedYAMLException e) {
      var respelt = retries < 0 ? text : KubectlDialect.respell(text, e);
      if (respelt.equals(text)) {
        throw broken(file, text, e);
      }
      return parseWhole(file, respelt, scalars, retries - 1);
    } catch (ReaderException e) {
      var before = text.substring(0, Math.max(0, text.indexOf(e.getCodePoint())));
      throw BadInputException.at(
          file,
          1 + (int) before.chars().filter(c -> c == '\n').count(),
          "YAML does not allow the character U+%04X".formatted(e.getCodePoint()));
    } catch (YAMLException e) {
      throw new BadInputException(file + ": not valid YAML: " + e.getMessage());
    }
  }

  /**
   * Cuts a large file between documents, for the cores to share. A line of --- always starts one.
   */
  private static List<Piece> pieces(String text) {
    var pieces = new ArrayList<Piece>();
    for (int start = 0, lines = 0; start < text.length(); ) {
      var marker = DOCUMENT_START.matcher(text);
      int end =
          text.length() - start > PIECE_CHARS && marker.find(start + PIECE_CHARS)
              ? marker.start() + 1
              : text.length();
      pieces.add(new Piece(text.substring(start, end), lines));
      lines += end < text.length() ? (int) pieces.getLast().text().lines().count() : 0;
      start = end;
    }
    return pieces;
  }

  private List<Document> documents() {
    var documents = new ArrayList<Document>();
    for (var event = events.getEvent(); !event.is(Event.ID.StreamEnd); event = events.getEvent()) {
      if (event.is(Event.ID.DocumentStart)) {
        templateLine = 0;
        var root = value(events.getEvent(), 0);
        documents.add(new Document(root, templateLine));
      }
    }
    return documents;
  }

  private @Nullable Object value(Event event, int depth) {
    if (depth > Limits.DEPTH) {
      throw Limits.tooDeep(file, line(event));
    }
    if (event instanceof AliasEvent alias) {
      return resolve(alias);
    }
    long before = values++;
    var value =
        switch (event) {
          case ScalarEvent scalar -> scalar(scalar);
          case MappingStartEvent _ -> mapping(line(event), depth);
          default -> sequence(depth);
        };
    var anchor = ((NodeEvent) event).getAnchor();
    if (anchor != null) {
      anchors.put(anchor, new Anchored(value, values - before));
    }
    return value;
  }

  private @Nullable Object resolve(AliasEvent alias) {
    var anchored = anchors.get(alias.getAnchor());
    if (anchored == null) {
      throw BadInputException.at(
          file,
          line(alias),
          "the alias *%s has no anchor that ends before it".formatted(alias.getAnchor()));
    }
    values += anchored.size;
    aliased += anchored.size;
    if (aliased > mostAliased) {
      throw BadInputException.at(
          file,
          line(alias),
          "aliases expand to more than %,d values".formatted(Limits.ALIASED_VALUES));
    }
    return anchored.value;
  }

  private @Nullable Object scalar(ScalarEvent scalar) {
    var text = texts.computeIfAbsent(scalar.getValue(), same -> same);
    if (text.contains("{{")
        && !scalar.isLiteral()
        && !scalar.isFolded()
        && HELM.matcher(text).find()) {
      noteTemplate(scalar);
    }
    if (!scalar.isPlain() || Tag.STR.getValue().equals(scalar.getTag())) {
      return scalars.quoted(text);
    }
    return text.length() <= 4 && NULLS.contains(text) ? null : scalars.unquoted(text);
  }

  private List<@Nullable Object> sequence(int depth) {
    var items = new ArrayList<@Nullable Object>(2);
    for (var event = events.getEvent();
        !event.is(Event.ID.SequenceEnd);
        event = events.getEvent()) {
      items.add(value(event, depth + 1));
    }
    return items;
  }

  private Mapping mapping(int line, int depth) {
    var mapping = new Mapping(line);
    int secondKind = 0;
    boolean twoObjects = false;
    for (var event = events.getEvent(); !event.is(Event.ID.MappingEnd); event = events.getEvent()) {
      var key = value(event, depth + 1);
      var value = value(events.getEvent(), depth + 1);
      if (key instanceof Map || key instanceof List) {
        noteTemplate(event); // To YAML, {{ x }} is a mapping whose key is a mapping.
      } else if ("<<".equals(key) && event instanceof ScalarEvent scalar && scalar.isPlain()) {
        merge(mapping, value, line(event));
      } else if (key != null) {
        boolean again = depth == 0 && mapping.containsKey(key);
        secondKind = again && secondKind == 0 && key.equals("kind") ? line(event) : secondKind;
        twoObjects |= again && key.equals("metadata");
        mapping.put(key.toString(), value, line(event));
      }
    }
    if (twoObjects && secondKind > 0) {
      throw BadInputException.at(
          file, secondKind, "a second kind in one document; is a --- missing above it?");
    }
    return mapping;
  }

  /** Keys that are written out win over merged ones, and earlier sources over later ones. */
  private void merge(Mapping target, @Nullable Object sources, int line) {
    for (var source :
        sources instanceof List<?> several ? several : Collections.singletonList(sources)) {
      if (!(source instanceof Mapping mapping)) {
        throw BadInputException.at(
            file, line, "the merge key << needs a mapping or a list of mappings");
      }
      mapping.forEach(
          (key, value) -> {
            if (!target.containsKey(key)) {
              target.put(key, value, line);
            }
          });
    }
  }

  private void noteTemplate(Event event) {
    templateLine = templateLine == 0 ? line(event) : templateLine;
  }

  private int line(Event event) {
    return linesBefore + event.getStartMark().getLine() + 1;
  }

  private static BadInputException broken(String file, String text, MarkedYAMLException failure) {
    int line = failure.getProblemMark() == null ? 1 : failure.getProblemMark().getLine() + 1;
    var lines = text.lines().limit(line).toList();
    for (int i = 0; i < lines.size(); i++) {
      var candidate = lines.get(i).strip();
      boolean near =
          i >= lines.size() - 2 && (candidate.startsWith("{{") || candidate.contains(": {{"));
      if (near
          || candidate.startsWith("{{-")
          || (!candidate.startsWith("#") && HELM.matcher(candidate).find())) {
        return Document.unrendered(file, i + 1);
      }
      if (i >= lines.size() - 2 && NO_BREAK_SPACE.matcher(candidate).find()) {
        return BadInputException.at(
            file, i + 1, "not valid YAML: a no-break space (U+00A0) stands where a space must");
      }
    }
    var context =
        failure.getContextMark() == null || failure.getContextMark().getLine() + 1 == line
            ? ""
            : ", %s that starts on line %d"
                .formatted(failure.getContext(), failure.getContextMark().getLine() + 1);
    return BadInputException.at(file, line, "not valid YAML: " + failure.getProblem() + context);
  }

  private static void refuseLongLines(String file, String text) {
    for (int start = 0, line = 1; text.length() - start > Limits.LINE_CHARS; line++) {
      int end = text.indexOf('\n', start);
      if (end < 0 || end - start > Limits.LINE_CHARS) {
        throw BadInputException.at(
            file, line, "the line is longer than %,d characters".formatted(Limits.LINE_CHARS));
      }
      start = end + 1;
    }
  }
}
