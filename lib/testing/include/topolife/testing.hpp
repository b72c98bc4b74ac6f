// Property tests for your own topologies and rules. Link topolife::testing.
#pragma once

#include <topolife/testing/generators.hpp>
#include <topolife/testing/laws.hpp>
#include <topolife/testing/properties.hpp>
