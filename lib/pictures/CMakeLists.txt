topolife_library(pictures OPTIONAL)
target_link_libraries(topolife_pictures PUBLIC topolife::core PRIVATE topolife::io PNG::PNG GIF::GIF)
