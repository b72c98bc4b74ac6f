// Worlds, evolve, and the questions one can ask of a world. It knows no particular topology or rule.
#pragma once

#include <topolife/arrays.hpp>
#include <topolife/combine.hpp>
#include <topolife/cycle.hpp>
#include <topolife/display.hpp>
#include <topolife/error.hpp>
#include <topolife/evolve.hpp>
#include <topolife/generations.hpp>
#include <topolife/look_around.hpp>
#include <topolife/memory.hpp>
#include <topolife/moment.hpp>
#include <topolife/moves.hpp>
#include <topolife/number_range.hpp>
#include <topolife/picture.hpp>
#include <topolife/polling.hpp>
#include <topolife/questions.hpp>
#include <topolife/soup.hpp>
#include <topolife/total.hpp>
#include <topolife/typed.hpp>
#include <topolife/until_still.hpp>
#include <topolife/world.hpp>
