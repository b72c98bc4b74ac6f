topolife_library(pictures EXPORT topolife-pictures-targets)
target_link_libraries(topolife_pictures PUBLIC topolife::core PRIVATE PNG::PNG PkgConfig::cgif)
