#pragma once

#include <topolife/search/census.hpp>
#include <topolife/search/objects.hpp>
