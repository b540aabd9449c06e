package io.brokerbench.workload;

/**
 * Where a value was written.
 *
 * @param source a file, a command-line argument, or empty when there is nothing useful to name
 * @param line counted from 1, like the column; 0 when the source has no lines
 */
record Origin(String source, int line, int column) {
    static Origin of(String source) {
        return new Origin(source, 0, 0);
    }

    Origin at(int newLine, int newColumn) {
        return new Origin(source, newLine, newColumn);
    }

    /** The text with this place in front, in the form that editors and terminals link. */
    String locate(String text) {
        if (source.isEmpty()) {
            return text;
        }
        return line == 0 ? source + ": " + text : source + ":" + line + ":" + column + ": " + text;
    }

    BadInputException refuse(String problem) {
        return new BadInputException(locate(problem));
    }
}
