import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/**
 * Prints the numbers of the documents that each line of standard input finds.
 *
 * <p>Arguments: the synonym file, the documents, and any of "stop" (a stop filter runs before the
 * synonyms) and "syntax" (the lines are in Lucene's query syntax).
 */
public final class Search {
    private static final String FIELD = "title";

    private Search() {}

    public static void main(String[] arguments) throws Exception {
        List<String> switches = List.of(arguments).subList(2, arguments.length);
        boolean stop = switches.contains("stop");
        Analyzer plain = analyzer(stop, null);
        IndexSearcher searcher = index(Files.readAllLines(Path.of(arguments[1])), plain);
        QueryParser parser = new QueryParser(FIELD, analyzer(stop, rules(arguments[0], plain)));
        parser.setAutoGenerateMultiTermSynonymsPhraseQuery(true);

        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Query query =
                    switches.contains("syntax")
                            ? parser.parse(line)
                            : parser.createBooleanQuery(FIELD, line, BooleanClause.Occur.MUST);
            ScoreDoc[] hits =
                    query == null
                            ? new ScoreDoc[0]
                            : searcher.search(query, searcher.getIndexReader().maxDoc()).scoreDocs;
            System.out.println(Arrays.stream(hits).map(hit -> hit.doc).toList());
        }
    }

    private static SynonymMap rules(String file, Analyzer analyzer)
            throws IOException, ParseException {
        SolrSynonymParser parser = new SolrSynonymParser(true, true, analyzer);
        try (Reader reader = Files.newBufferedReader(Path.of(file))) {
            parser.parse(reader);
        }
        return parser.build();
    }

    private static IndexSearcher index(List<String> titles, Analyzer analyzer) throws IOException {
        Directory directory = new ByteBuffersDirectory();
        // This policy keeps the documents in order.
        var config = new IndexWriterConfig(analyzer).setMergePolicy(new LogDocMergePolicy());
        try (IndexWriter writer = new IndexWriter(directory, config)) {
            for (String title : titles) {
                writer.addDocument(List.of(new TextField(FIELD, title, Field.Store.NO)));
            }
        }
        return new IndexSearcher(DirectoryReader.open(directory));
    }

    private static Analyzer analyzer(boolean stop, SynonymMap rules) {
        return new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer source = new StandardTokenizer();
                TokenStream tokens = new LowerCaseFilter(source);
                if (stop) {
                    tokens = new StopFilter(tokens, EnglishAnalyzer.ENGLISH_STOP_WORDS_SET);
                }
                if (rules != null && rules.fst != null) {
                    tokens = new SynonymGraphFilter(tokens, rules, true);
                }
                return new TokenStreamComponents(source, tokens);
            }
        };
    }
}
