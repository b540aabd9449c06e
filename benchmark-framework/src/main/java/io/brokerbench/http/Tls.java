package io.brokerbench.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.brokerbench.workload.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Both ends of an encrypted control channel, from PEM files. No message quotes a file. */
public final class Tls {
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final Pattern CERTIFICATE =
            Pattern.compile("-----BEGIN CERTIFICATE-----[^-]++-----END CERTIFICATE-----");
    private static final Pattern KEY = Pattern.compile("-----BEGIN ([A-Z]++ )?PRIVATE KEY-----([^-]*+)");
    private static final Map<String, String> SIGNATURES =
            Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA", "EdDSA", "EdDSA");

    private Tls() {}

    /**
     * A worker's end.
     *
     * @param chainFile its certificate, and then any intermediate ones
     * @throws BadInputException if the files cannot serve
     */
    public static SSLContext serving(Path chainFile, Path keyFile) {
        List<X509Certificate> chain = certificates(chainFile);
        X509Certificate own = chain.get(0);
        try {
            own.checkValidity();
        } catch (CertificateException e) {
            throw new BadInputException(chainFile + ": the certificate is valid only from "
                    + own.getNotBefore().toInstant() + " to "
                    + own.getNotAfter().toInstant() + "; renew it, or set this machine's clock");
        }
        if (!SIGNATURES.containsKey(own.getPublicKey().getAlgorithm())) {
            throw new BadInputException(chainFile + ": the certificate must be for an RSA, EC or EdDSA key");
        }
        PrivateKey key = keyOf(own.getPublicKey(), keyFile, chainFile);
        try {
            // The store never leaves memory, so its password guards nothing.
            char[] password = "worker".toCharArray();
            KeyStore store = emptyStore();
            store.setKeyEntry("worker", key, password, chain.toArray(X509Certificate[]::new));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new BadInputException(chainFile + ": cannot be used (" + e.getMessage()
                    + "); put the worker's certificate first, and each issuer's after it");
        }
    }

    /**
     * A coordinator's end, which accepts only what the certificates in this file have signed.
     *
     * @throws BadInputException if it holds none
     */
    public static SSLContext trusting(Path authorities) {
        try {
            KeyStore store = emptyStore();
            for (X509Certificate certificate : certificates(authorities)) {
                store.setCertificateEntry("authority-" + store.size(), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new BadInputException(authorities + ": cannot be used: " + e.getMessage());
        }
    }

    private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        return store;
    }

    private static List<X509Certificate> certificates(Path file) {
        List<X509Certificate> found = new ArrayList<>();
        for (Matcher block = CERTIFICATE.matcher(text(file)); block.find(); ) {
            try {
                found.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(block.group().getBytes(ISO_8859_1))));
            } catch (CertificateException e) {
                throw new BadInputException(
                        file + ": certificate " + (found.size() + 1) + " is damaged; copy it again");
            }
        }
        if (found.isEmpty()) {
            throw new BadInputException(file + ": holds no certificate; give a PEM file with a BEGIN CERTIFICATE line");
        }
        return found;
    }

    private static PrivateKey keyOf(PublicKey certified, Path file, Path chainFile) {
        Matcher block = KEY.matcher(text(file));
        if (!block.find()) {
            throw new BadInputException(file + ": holds no key; give a PEM file with a BEGIN PRIVATE KEY line");
        }
        if (block.group(1) != null) {
            throw new BadInputException(file + ": the key must be PKCS #8 with no passphrase;"
                    + " `openssl pkcs8 -topk8 -nocrypt -in OLD -out NEW` converts it");
        }
        String mismatch = file + ": is not the key of the first certificate in " + chainFile;
        try {
            PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm())
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(block.group(2))));
            Signature signature = Signature.getInstance(SIGNATURES.get(certified.getAlgorithm()));
            signature.initSign(key);
            byte[] signed = signature.sign();
            signature.initVerify(certified);
            if (!signature.verify(signed)) {
                throw new BadInputException(mismatch);
            }
            return key;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new BadInputException(mismatch + ", or is damaged");
        }
    }

    private static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(MAX_FILE_BYTES), ISO_8859_1);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read; check its name and permissions");
        }
    }
}
