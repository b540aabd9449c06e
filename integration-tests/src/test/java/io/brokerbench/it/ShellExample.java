package io.brokerbench.it;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One simple command of an example, without its quotes, variable assignments and redirections.
 *
 * @param exitCode 0, unless its line ends in a comment such as {@code # exits 3}
 */
record ShellExample(String program, List<String> arguments, int exitCode) {
    private static final Pattern TOKEN = Pattern.compile("(?<!\\S)#.*"
            + "|[$<]\\(|[;&|()]"
            + "|\\d?[<>]+&? *[^\\s;&|()]+"
            + "|(?:'[^']*'|\"[^\"]*\"|(?!\\$\\()[^\\s'\";&|()<>])++");
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");
    private static final Pattern EXITS = Pattern.compile("# exits (\\d+)$");

    static List<ShellExample> in(String script) {
        List<ShellExample> commands = new ArrayList<>();
        for (String line : script.replace("\\\n", " ").lines().toList()) {
            Matcher exits = EXITS.matcher(line);
            int exitCode = exits.find() ? Integer.parseInt(exits.group(1)) : 0;
            List<String> tokens = new ArrayList<>(
                    TOKEN.matcher(line).results().map(MatchResult::group).toList());
            tokens.add(";");
            List<String> words = new ArrayList<>();
            for (String token : tokens) {
                if (token.matches("[$<]\\(|[;&|()]")) {
                    if (!words.isEmpty()) {
                        commands.add(
                                new ShellExample(words.get(0), List.copyOf(words.subList(1, words.size())), exitCode));
                    }
                    words.clear();
                } else if (!token.matches("(#|\\d?[<>]).*") && !(words.isEmpty() && token.matches("\\w+=.*"))) {
                    words.add(QUOTED.matcher(token).replaceAll("$1$2"));
                }
            }
        }
        return commands;
    }

    @Override
    public String toString() {
        return program + " " + String.join(" ", arguments);
    }
}
