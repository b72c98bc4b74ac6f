// SVG, PNG and GIF pictures of worlds and runs. Link topolife::pictures.
#pragma once

#include <topolife/pictures/images.hpp>
#include <topolife/pictures/scene.hpp>
#include <topolife/pictures/style.hpp>
