// The shapes of space.
#pragma once

#include <topolife/io/shape_files.hpp>
#include <topolife/topologies/combinators.hpp>
#include <topolife/topologies/graph.hpp>
#include <topolife/topologies/grids.hpp>
#include <topolife/topologies/hyperbolic.hpp>
#include <topolife/topologies/mesh.hpp>
#include <topolife/topologies/periodic.hpp>
#include <topolife/topologies/stencils.hpp>
#include <topolife/topologies/surfaces.hpp>
#include <topolife/topologies/tilings.hpp>
#include <topolife/topologies/weighted.hpp>
