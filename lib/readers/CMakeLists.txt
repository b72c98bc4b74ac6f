topolife_library(readers OPTIONAL)
target_link_libraries(topolife_readers PUBLIC topolife::core PRIVATE topolife::io PNG::PNG pugixml::pugixml)
