package io.brokerbench.workload;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a small text file in any of the encodings and line endings that YAML allows. */
final class TextFile {
    private static final int MAX_BYTES = 1 << 20;

    private TextFile() {}

    /** The text, with no byte-order mark and with {@code \n} at the end of each line. */
    static String read(Path path) {
        Origin origin = Origin.of(path.toString());
        if (Files.isDirectory(path)) {
            throw origin.refuse("this is a folder; name a YAML file in it");
        }
        byte[] bytes;
        try (InputStream in = Files.newInputStream(path)) {
            bytes = in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            throw origin.refuse(describe(e));
        }
        if (bytes.length > MAX_BYTES) {
            throw origin.refuse("the file is over 1 MiB, which is too large for a settings file");
        }
        return decode(bytes, origin).replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Why a file could not be read, without its path. */
    static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "no permission to read the file";
        }
        return "cannot read the file: "
                + (failure instanceof FileSystemException named ? named.getReason() : failure.getMessage());
    }

    private static String decode(byte[] bytes, Origin origin) {
        Charset charset = charsetOf(bytes);
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        boolean malformed = charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes), decoded, true)
                .isError();
        String text = decoded.flip().toString();
        if (malformed) {
            int line = 1 + (int) text.chars().filter(c -> c == '\n').count();
            throw origin.at(line, text.length() - text.lastIndexOf('\n'))
                    .refuse("this is not " + charset.name() + " text; save the file as UTF-8");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** A YAML file starts with a byte-order mark or an ASCII character, whose zero bytes tell the encoding. */
    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 4) {
            return UTF_8;
        }
        int start = ByteBuffer.wrap(bytes).getInt();
        if (start >>> 16 == 0) {
            return Charset.forName("UTF-32BE");
        }
        if ((start & 0xFFFF) == 0) {
            return Charset.forName("UTF-32LE");
        }
        if (start >>> 16 == 0xFEFF || bytes[0] == 0) {
            return UTF_16BE;
        }
        return start >>> 16 == 0xFFFE || bytes[1] == 0 ? UTF_16LE : UTF_8;
    }
}
