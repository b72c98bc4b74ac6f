#pragma once

#include "bytes/fields.hpp"
#include "graphs/graph_draft.hpp"

// The reader of each format of graph, and what those whose nodes are numbered from 1 share.
namespace topolife::detail {

/// By the table of formats, unless `reading` says what it is.
void read_any_graph(std::string_view text, std::string_view extension, const graph_reading& reading,
                    graph_draft& graph);

void read_matrix_market(std::string_view text, graph_draft& graph);
/// With no banner, it may be a mere table.
void read_bare_matrix_market(std::string_view text, graph_draft& graph);
void read_konect(std::string_view text, graph_draft& graph);
void read_dimacs(std::string_view text, graph_draft& graph);
void read_pajek(std::string_view text, graph_draft& graph);
void read_gml(std::string_view text, graph_draft& graph);

bool is_multiline_list(std::string_view text);
void read_multiline_list(std::string_view text, graph_draft& graph);

bool has_metis_header(std::string_view text);
/// Nothing if it is METIS, with every count right.
std::optional<std::string> fault_as_metis(std::string_view text);
void read_metis(std::string_view text, graph_draft& graph);

/// A table with no marker, which is told by its shape unless `reading` says what it is.
void read_graph_table(std::string_view text, const graph_reading& reading, graph_draft& graph);

using line_words = std::vector<std::string_view>;

inline line_words next_words(line_reader& lines, std::string_view comment_marks) {
  return words_of(next_data_line(lines, comment_marks));
}

inline void require_words(const line_reader& lines, const line_words& words, std::size_t fewest) {
  if (words.size() < fewest)
    lines.refuse("this line should have at least ", fewest, " fields, but is ", quote(lines.line()));
}

inline std::int64_t node_in(const line_reader& lines, std::string_view word, std::int64_t count) {
  return number_between(lines, word, 1, count, "a node's number");
}

inline stated_weight weight_in(const line_reader& lines, const line_words& words, std::size_t place) {
  return {place < words.size() ? words[place] : "", lines.number()};
}

}  // namespace topolife::detail
