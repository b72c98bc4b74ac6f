// The comment lines at the top of a file, ours among them: "#topolife 2 rule=B3/S23 topology=moebius:9x5 ...".
#include "base/text/utf8.hpp"
#include "patterns/formats.hpp"
#include "topology/geometry.hpp"

#include <algorithm>
#include <charconv>

namespace topolife::detail {
namespace {

constexpr std::string_view own_tag = "topolife ";
constexpr int own_version = 3;

void read_own_line(const line_reader& lines, std::string_view fields, pattern_header& header) {
  const std::vector<std::string_view> words = words_of(fields);
  header.version = parse_integer<int>(words.front());
  if (!header.version || *header.version < 1 || *header.version > own_version) {
    lines.refuse("this file is in version ", quote(words.front()),
                 " of topolife's format, and this topolife reads versions 1 to ", own_version);
  }
  for (const std::string_view word : std::span(words).subspan(1)) {
    std::string_view value = word;
    if (consume(value, "rule=")) {
      header.rule = unescaped(value);
    } else if (consume(value, "topology=")) {
      header.topology = unescaped(value);
    } else if (consume(value, "neighbours=")) {
      header.neighbours = unescaped(value);
    } else if (consume(value, "digest=")) {
      header.digest = value;
    } else if (consume(value, "generation=")) {
      header.generation = read_number(lines, value, "the generation");
    } else if (consume(value, "offset=")) {
      header.offset = read_point(lines, value, "the offset");
    } else if (consume(value, "background=") && parse_integer<any_state>(value)) {
      header.background = parse_integer<any_state>(value);
    } else {
      lines.refuse("topolife's own line has ", quote(word), ", which means nothing in version ", *header.version);
    }
  }
}

std::string own_line(const pattern_header& header) {
  // Version 3 adds only the digest, so a file that has none can be opened by an earlier release too.
  std::string line = concat(own_tag, header.digest.empty() ? 2 : 3);
  if (!header.rule.empty()) line += " rule=" + escaped(header.rule);
  if (!header.topology.empty()) line += " topology=" + escaped(header.topology);
  if (!header.neighbours.empty()) line += " neighbours=" + escaped(header.neighbours);
  if (!header.digest.empty()) line += " digest=" + header.digest;
  if (header.generation != 0) line += concat(" generation=", header.generation);
  if (header.background) line += concat(" background=", *header.background);
  if (header.offset) line += " offset=" + joined(*header.offset, ",");
  return line;
}

/// Removes a tag that is followed by a space or by nothing, and that space.
bool consume_tag(std::string_view& text, std::string_view lower_tag) {
  if (!starts_with_any_case(text, lower_tag)) return false;
  const std::string_view rest = text.substr(lower_tag.size());
  if (!rest.empty() && rest[0] != ' ' && rest[0] != '\t' && !lower_tag.ends_with(':')) return false;
  text = rest.starts_with(' ') || rest.starts_with('\t') ? rest.substr(1) : rest;
  return true;
}

}  // namespace

std::optional<std::string_view> tagged_value(std::string_view line, char capital) {
  if (line.size() < 3 || line[0] != '#' || (line[1] != capital && line[1] != capital - 'A' + 'a')) return std::nullopt;
  const std::string_view value = trimmed(line.substr(2));
  const bool is_word = line[2] >= 'a' && line[2] <= 'z' && value.find('/') == std::string_view::npos &&
                       std::ranges::none_of(value.substr(0, 2), is_digit);
  return is_word ? std::nullopt : std::optional(value);
}

bool is_position_line(std::string_view line) {
  const std::optional<std::string_view> value = tagged_value(line, line.starts_with("#R") ? 'R' : 'P');
  return value && consists_of(*value, " \t+-0123456789") && words_of(*value).size() == 2;
}

bool is_rule_line(std::string_view line) {
  const std::optional<std::string_view> value = tagged_value(line, 'R');
  return value && value->find('/') != std::string_view::npos && words_of(*value).size() == 1 &&
         value->find("//") == std::string_view::npos;
}

void warn_left_out(const line_reader& lines, std::string_view reason, pattern& file) {
  constexpr std::size_t most_named = 5;
  if (file.warnings.size() < most_named) {
    file.warnings.push_back(
        concat("line ", lines.number(), ", ", quote(trimmed(lines.line())), ", was left out: ", reason));
  } else if (file.warnings.size() == most_named) {
    file.warnings.push_back(concat("more was left out, from line ", lines.number(), " on"));
  }
}

void read_comment(const line_reader& lines, std::string_view line, pattern_header& header) {
  const bool has_letter_tags = line.front() == '#';
  std::string_view text = line.substr(1);
  description& about = header.about;
  if (text.starts_with(own_tag) && is_digit(text[own_tag.size()])) {
    read_own_line(lines, text.substr(own_tag.size()), header);
  } else if (text.starts_with("@ @RULE ") || (!header.rule_files.empty() && text.starts_with('@'))) {
    (header.rule_files += trimmed(text.substr(1))) += '\n';
  } else if (about.name.empty() && consume_tag(text, has_letter_tags ? "n" : "name:")) {
    about.name = trimmed(text);
  } else if (about.author.empty() && consume_tag(text, has_letter_tags ? "o" : "author:")) {
    about.author = trimmed(text);
  } else {
    if (!has_letter_tags || !(consume_tag(text, "c") || consume_tag(text, "d"))) consume(text, " ");
    require_memory(3 * static_cast<double>(about.comments.size() * sizeof(std::string)), "the file's comments");
    about.comments.emplace_back(text);
  }
}

std::string harmless_line(std::string_view line) {
  std::string text;
  while (!line.empty()) {
    const std::size_t bytes = std::max<std::size_t>(printable_bytes(line), 1);
    const bool is_letter_of_latin_1 = static_cast<unsigned char>(line[0]) >= 0xa0;
    text +=
        line[0] == '\t' || is_letter_of_latin_1 ? std::string(line.substr(0, bytes)) : printable(line.substr(0, bytes));
    line.remove_prefix(bytes);
  }
  return text;
}

std::string comment_lines(const pattern_header& header, char mark) {
  std::string text;
  const auto add = [&](std::string_view letter_tag, std::string_view word_tag, std::string_view content) {
    for (const std::string_view line : split(content, "\n")) {
      text += concat(mark, mark == '#' ? letter_tag : word_tag, line.empty() ? "" : " ", harmless_line(line), '\n');
    }
  };
  if (!header.about.name.empty()) add("N", "Name:", header.about.name);
  if (!header.about.author.empty()) add("O", "Author:", header.about.author);
  for (const std::string& comment : header.about.comments) add("C", "", comment);
  text += concat(mark, own_line(header), '\n');
  for (line_reader lines(header.rule_files); lines.next();)
    text += concat(mark, "@ ", harmless_line(lines.line()), '\n');
  return text;
}

std::string escaped(std::string_view text, std::string_view also) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  const bool is_clean = printable(text) == text && text.find("\xc2\xa0") == std::string_view::npos;
  std::string word;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_special =
        byte <= ' ' || c == '%' || (byte >= 0x7f && !is_clean) || also.find(c) != std::string_view::npos;
    word += is_special ? concat('%', digits[byte / 16], digits[byte % 16]) : std::string(1, c);
  }
  return word;
}

std::string unescaped(std::string_view word) {
  std::string text;
  for (std::size_t at = 0; at < word.size(); ++at) {
    const std::string_view digits = word.substr(at + 1, word[at] == '%' ? 2 : 0);
    unsigned char byte = 0;
    const bool is_escape =
        digits.size() == 2 && std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    text += is_escape ? static_cast<char>(byte) : word[at];
    if (is_escape) at += 2;
  }
  return text;
}

coordinate read_number(const line_reader& lines, std::string_view word, std::string_view what) {
  const std::optional<coordinate> number = parse_integer<coordinate>(word);
  if (number && is_in_range(*number)) return *number;
  if (word.size() > 1 && consists_of(word.substr(word.starts_with('-') ? 1 : 0), "0123456789")) {
    lines.refuse<limit_error>(what, ", ", quote(word), ", is out of range: the limit is 2^62");
  }
  lines.refuse(what, " should be a whole number, but is ", quote(word));
}

any_point read_point(const line_reader& lines, std::string_view text, std::string_view what) {
  const std::vector<std::string_view> words = split(text, ",");
  if (words.size() > max_dimensions) lines.refuse<limit_error>(what, " passes the limit of 16 coordinates");
  any_point p = any_point::filled(words.size());
  for (std::size_t axis = 0; axis < words.size(); ++axis) p[axis] = read_number(lines, words[axis], what);
  return p;
}

}  // namespace topolife::detail
