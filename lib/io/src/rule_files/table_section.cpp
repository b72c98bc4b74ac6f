// @TABLE: three settings, then variables and transitions.
#include <topolife/topologies/stencils.hpp>

#include "rule_files/sections.hpp"
#include "rule_files/transitions.hpp"
#include "tables/reader_explorer.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace topolife::detail {
namespace {

struct table_shape {
  std::string_view name;
  /// The neighbours, in the order of a transition.
  std::vector<point<2>> ring;
  /// Besides none and permute.
  std::vector<std::string_view> symmetries;
  stencil neighbours;
};

std::vector<table_shape> table_shapes() {
  using namespace topologies;
  return {{"vonNeumann",
           {{0, -1}, {1, 0}, {0, 1}, {-1, 0}},
           {"rotate4", "rotate4reflect", "reflect_horizontal"},
           von_neumann},
          {"Moore",
           {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}},
           {"rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal"},
           moore},
          {"hexagonal",
           {{0, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 0}, {-1, -1}},
           {"rotate2", "rotate3", "rotate6", "rotate6reflect"},
           hexagonal},
          {"oneDimensional", {{-1, 0}, {1, 0}}, {"reflect"}, von_neumann}};
}

/// For each image of a transition, the place in the ring from which each of its own places is filled.
std::vector<std::vector<std::size_t>> images_under(std::string_view symmetry, std::size_t ring) {
  const std::size_t turns = consume(symmetry, "rotate") ? static_cast<std::size_t>(symmetry.front() - '0') : 1;
  std::vector<std::vector<std::size_t>> images;
  for (const bool is_mirrored : {false, true}) {
    for (std::size_t turn = 0; turn < turns && (!is_mirrored || symmetry.find("reflect") != std::string_view::npos);
         ++turn) {
      std::vector<std::size_t>& image = images.emplace_back();
      const std::size_t mirror = ring == 2 ? 1 : ring;
      for (std::size_t place = 0; place < ring; ++place)
        image.push_back(((is_mirrored ? mirror - place : place) + (turn * ring / turns)) % ring);
    }
  }
  return images;
}

/// The value of a line such as "n_states: 4", if it sets this key.
std::optional<std::string_view> setting_in(std::string_view line, std::string_view lower_key) {
  if (!starts_with_any_case(line, lower_key)) return std::nullopt;
  std::string_view rest = trimmed(line.substr(lower_key.size()));
  return consume(rest, ":") ? std::optional(trimmed(rest)) : std::nullopt;
}

class table_parser {
 public:
  explicit table_parser(const line_reader& start) : lines_(start) {
    // The last of each setting holds for the whole table, so they are found first.
    for (std::string_view line; !(line = next_in_section(lines_)).empty();) read_setting(line);
    if (states_ == 0 || !shape_ || symmetry_.empty())
      start.refuse("a table needs the lines n_states:, neighborhood: and symmetries:");
    if (symmetry_ != "none" && symmetry_ != "permute" && std::ranges::count(shape_->symmetries, symmetry_) == 0) {
      fail("line ", symmetry_line_, ": the symmetries of the ", shape_->name, " neighbourhood are none, permute, ",
           joined(shape_->symmetries, ", "), "; not ", quote(symmetry_));
    }
    images_ = images_under(symmetry_, shape_->ring.size());
    list_ = std::make_shared<transition_list>(states_, symmetry_ == "permute");
    lines_ = start;
    for (std::string_view line; !(line = next_in_section(lines_)).empty();) read_line(line);
    list_->finish(shape_->ring.size());
  }

  rule_file result() const {
    std::vector<point<2>> order{{0, 0}};
    order.insert(order.end(), shape_->ring.begin(), shape_->ring.end());
    looked_up_rule rule{states_, order, reader_explorer(*list_, states_, order.size()).graph()};
    if (!rule.graph) rule.answer = std::bind_front(&transition_list::answer, list_);
    return {rule, shape_->neighbours};
  }

 private:
  struct variable {
    std::vector<any_state> values;  // In the order in which they were declared.
    transition_list::set_number set;
  };

  void read_setting(std::string_view line) {
    if (const auto states = setting_in(line, "n_states"))
      states_ = number_between(lines_, *states, 2, max_states, "n_states");
    if (const auto symmetry = setting_in(line, "symmetries")) {
      symmetry_ = lower_case(*symmetry);
      symmetry_line_ = lines_.number();
    }
    const auto name = setting_in(line, "neighborhood");
    if (!name) return;
    for (const table_shape& shape : table_shapes()) {
      if (lower_case(shape.name) != lower_case(*name)) continue;
      shape_ = shape;
      return;
    }
    lines_.refuse("the neighborhood is vonNeumann, Moore, hexagonal or oneDimensional; not ", quote(*name));
  }

  void read_line(std::string_view line) {
    if (starts_with_any_case(line, "var ") || starts_with_any_case(line, "var\t")) {
      read_variable(line.substr(4));
    } else if (!setting_in(line, "n_states") && !setting_in(line, "neighborhood") && !setting_in(line, "symmetries")) {
      read_transition(line);
    }
  }

  any_state state_in(std::string_view word) const {
    if (!consists_of(word, "0123456789"))
      lines_.refuse(quote(word), " is neither a state nor a variable that has been declared");
    return static_cast<any_state>(number_between(lines_, word, 0, states_ - 1, "a state"));
  }

  void read_variable(std::string_view text) {
    const std::vector<std::string_view> words = words_of(text, "= \t{},");
    if (words.size() < 2) lines_.refuse("a variable is declared like var a={0,1}");
    std::vector<any_state> values;
    state_set set;
    for (std::string_view word : std::span(words).subspan(1)) {
      // Golly reads a state as far as its digits go, so published tables may close the list with any bracket.
      if (is_digit(word.front()) && !variables_.contains(word))
        word = word.substr(0, word.find_last_not_of("])>;") + 1);
      const auto known = variables_.find(word);
      for (const any_state state : known != variables_.end() ? known->second.values : std::vector{state_in(word)}) {
        if (!set[state]) values.push_back(state);
        set.set(state);
      }
    }
    variables_[words.front()] = {values, list_->number_of(set)};
  }

  std::vector<std::string_view> fields_of(std::string_view line) const {
    constexpr int most_compact_states = 10;
    const std::size_t wanted = shape_->ring.size() + 2;
    std::vector<std::string_view> fields = words_of(line, ", \t");
    if (states_ <= most_compact_states && fields.front().size() >= wanted &&
        consists_of(fields.front(), "0123456789")) {
      fields.clear();
      while (fields.size() < wanted) fields.push_back(line.substr(fields.size(), 1));
    }
    if (fields.size() < wanted) {
      lines_.refuse("a transition has the cell, ", wanted - 2, " neighbours and the result, and this has only ",
                    counted(std::ssize(fields), "field"));
    }
    fields.resize(wanted);
    return fields;
  }

  /// A variable that is named twice has one value throughout. Each value is tried, with the first name changing
  /// fastest.
  void read_transition(std::string_view line) {
    if (consists_of(line, ", \t")) return;
    const std::vector<std::string_view> fields = fields_of(line);
    std::map<std::string_view, std::size_t> bound;
    for (const std::string_view field : fields) {
      if (variables_.contains(field) && std::ranges::count(fields, field) > 1) bound[field] = 0;
    }
    const auto result = variables_.find(fields.back());
    if (result != variables_.end() && !bound.contains(fields.back())) {
      if (result->second.values.size() > 1)
        lines_.refuse("the result, ", quote(fields.back()), ", is a variable that the line does not otherwise use");
      bound[fields.back()] = 0;
    }
    const auto has_more = [this](auto& choice) {
      choice.second = (choice.second + 1) % variables_.at(choice.first).values.size();
      return choice.second != 0;
    };
    try {
      do add_images(fields, bound);
      while (std::ranges::any_of(bound, has_more));
    } catch (const limit_error& problem) {
      lines_.refuse<limit_error>(problem.what());
    }
  }

  void add_images(std::span<const std::string_view> fields, const std::map<std::string_view, std::size_t>& bound) {
    const auto state_of = [&](std::string_view field) {
      return bound.contains(field) ? variables_.at(field).values[bound.at(field)] : state_in(field);
    };
    std::vector<transition_list::set_number> sets;
    for (const std::string_view field : fields.first(fields.size() - 1)) {
      const bool is_free = variables_.contains(field) && !bound.contains(field);
      sets.push_back(is_free ? variables_.at(field).set : list_->number_of(state_set().set(state_of(field))));
    }
    std::set<std::vector<transition_list::set_number>> added;
    for (const std::vector<std::size_t>& image : images_) {
      std::vector turned{sets.front()};
      for (const std::size_t place : image) turned.push_back(sets[place + 1]);
      if (added.insert(turned).second) list_->add(turned, state_of(fields.back()));
    }
  }

  line_reader lines_;
  int states_ = 0;
  std::optional<table_shape> shape_;
  std::string symmetry_;
  std::size_t symmetry_line_ = 0;
  std::vector<std::vector<std::size_t>> images_;
  std::map<std::string_view, variable> variables_;
  std::shared_ptr<transition_list> list_;
};

}  // namespace

rule_file read_table_section(line_reader lines) { return table_parser(lines).result(); }

}  // namespace topolife::detail
