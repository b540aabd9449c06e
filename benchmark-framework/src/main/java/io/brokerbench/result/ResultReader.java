package io.brokerbench.result;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import io.brokerbench.protocol.Causes;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Price;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Reads a finished result, or the journal that a killed run left. */
public final class ResultReader {
    private static final List<String> PARTS = List.of("run", "broker", "settings", "workers", "outcome", "warnings");

    private ResultReader() {}

    /** A result with the JSON that it was read from: of a journal, its first line. */
    private record Reading(Stored result, JsonNode json) {}

    /**
     * Reads one of our files. If there is none, its journal is read.
     *
     * @throws BadInputException if it is not a result that this version can read
     */
    public static Result read(Path given) {
        return ours(given, parse(given, OptionalInt.empty()));
    }

    /** Like {@link #read}, but also for a result of OMB, which gets this message size if it has none. */
    public static Stored readAny(Path given, OptionalInt messageSize) {
        return parse(given, messageSize).result();
    }

    /** Like {@link #read}, and then checks the file's figures against its raw data. */
    public static Audit.Findings audit(Path given) {
        Reading reading = parse(given, OptionalInt.empty());
        if (reading.json().has(Journal.MARK)) {
            throw new BadInputException(
                    given + ": the run has not finished, so it has stored no figures to check; `show` computes them");
        }
        return Audit.of(ours(given, reading), reading.json());
    }

    private static Result ours(Path file, Reading reading) {
        if (reading.result() instanceof Result result) {
            return result;
        }
        throw new BadInputException(
                file
                        + ": this is a result of OMB, which has no raw data and no settings; `show`, `report` and `compare` read it");
    }

    private static Reading parse(Path given, OptionalInt messageSize) {
        Path journal = Journal.pathFor(given);
        Path file = !Files.exists(given) && Files.exists(journal) ? journal : given;
        try (MappingIterator<JsonNode> values = ResultJson.JSON
                .readerFor(JsonNode.class)
                .readValues(ResultJson.JSON.createParser(Files.newInputStream(file)))) {
            JsonNode first = values.hasNextValue() ? values.nextValue() : ResultJson.JSON.missingNode();
            if (OmbReader.describes(first)) {
                return new Reading(OmbReader.read(first, messageSize), first);
            }
            checkFormat(file, first);
            Result result = ResultJson.JSON.treeToValue(first, Result.class);
            checkContent(result);
            if (first.path(Journal.MARK).asBoolean()) {
                result = Journal.replay(result, values);
                checkContent(result);
            }
            return new Reading(result, first);
        } catch (NoSuchFileException e) {
            throw new BadInputException(file + ": no such file");
        } catch (JsonMappingException e) {
            String field = e.getPath().stream()
                    .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                    .collect(Collectors.joining());
            throw damaged(file, "the value of " + field + " is not of its type");
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw new BadInputException(file + (at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr())
                    + ": not valid JSON, or cut short; give the .json file that a run wrote");
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read: " + Causes.describe(e));
        } catch (IllegalArgumentException e) {
            throw damaged(file, e.getMessage());
        }
    }

    private static void checkFormat(Path file, JsonNode json) {
        JsonNode version = json.path("formatVersion");
        if (version.isMissingNode()) {
            throw new BadInputException(
                    file
                            + ": not a result of Brokerbench or OMB: it has no formatVersion; give the .json file that a run wrote");
        }
        require(version.asInt() > 0, "a number in formatVersion");
        if (version.asInt() > ResultJson.FORMAT_VERSION) {
            throw new BadInputException(file + ": has format version " + version + " and this Brokerbench reads up to "
                    + ResultJson.FORMAT_VERSION + "; use a newer one");
        }
        for (String part : PARTS) {
            require(json.hasNonNull(part), part);
        }
    }

    private static void checkContent(Result result) {
        require(
                result.run().topology() != null
                        && result.run().criteria() != null
                        && result.run().rateShape() != null
                        && result.run().workload() != null
                        && result.run().driver() != null,
                "part of run");
        require(result.settings().workload() != null && result.settings().driver() != null, "part of settings");
        require(result.outcome().messages() != null, "outcome.messages");
        require(
                result.summary() != null
                        && result.summary().verdict() != null
                        && result.summary().messages() != null,
                "summary");
        require(
                result.workers().stream()
                        .allMatch(each -> each != null
                                && each.environment() != null
                                && each.environment().jvmOptions() != null),
                "a worker's environment");
        require(
                result.search() == null
                        || result.search().stream()
                                .allMatch(step -> step != null
                                        && step.purpose() != null
                                        && step.warnings() != null
                                        && step.summary() != null
                                        && step.summary().verdict() != null
                                        && step.histograms() != null
                                        && step.intervals() != null
                                        && step.intervals().stream()
                                                .allMatch(each -> each != null && each.phase() != null)
                                        && step.summary().targetRate() != null),
                "part of a search step");
        require(
                result.summary().stages() == null
                        || result.summary().stages().stream().allMatch(Objects::nonNull),
                "a stage");
        require(
                result.summary().phases() == null
                        || result.summary().phases().values().stream().allMatch(Objects::nonNull),
                "a phase");
        PartitionStats stats = result.partitionStats();
        require(
                stats == null
                        || (stats.brokers() != null
                                && stats.partitions() != null
                                && stats.brokers().stream()
                                        .allMatch(each -> each != null && each.broker() != null && each.load() != null)
                                && stats.partitions().stream()
                                        .allMatch(each -> each != null
                                                && each.topic() != null
                                                && each.load() != null
                                                && each.histograms() != null)),
                "part of partitionStats");
        require(result.intervals() != null, "intervals");
        require(result.broker().kind() != null, "broker.kind");
        require(result.warnings().stream().allMatch(Objects::nonNull), "a warning");
        require(result.run().sampleRateMillis() > 0, "run.sampleRateMillis");
        Price price = result.run().price();
        require(
                price == null
                        || (price.currency() != null && price.instanceType() != null && price.machinesPerHour() > 0),
                "part of run.price");
        if (result.search() != null) {
            result.search().forEach(step -> step.histograms().decode());
        }
        if (stats != null) {
            stats.partitions().forEach(each -> each.histograms().decode());
        }
        for (Interval each : result.intervals()) {
            require(
                    each != null && each.phase() != null && each.harness() != null && each.histograms() != null,
                    "part of an interval");
            each.histograms().decode();
        }
    }

    private static void require(boolean present, String what) {
        if (!present) {
            throw new IllegalArgumentException(what + " is missing");
        }
    }

    private static BadInputException damaged(Path file, String how) {
        return new BadInputException(file + ": the result is damaged: " + how + "; use an unedited copy");
    }
}
