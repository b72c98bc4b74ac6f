// Rule families, the strings that name rules and topologies, and pattern files.
#pragma once

#include <topolife/io/files.hpp>
#include <topolife/io/notation.hpp>
#include <topolife/io/table_rule.hpp>
#include <topolife/rules/combinators.hpp>
#include <topolife/rules/larger_than_life.hpp>
#include <topolife/rules/lenia.hpp>
#include <topolife/rules/life_like.hpp>
#include <topolife/rules/many_states.hpp>
#include <topolife/rules/map_rule.hpp>
#include <topolife/rules/wolfram.hpp>
