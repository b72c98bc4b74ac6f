topolife_library(testing EXPORT topolife-testing-targets)
target_link_libraries(topolife_testing PUBLIC topolife::core rapidcheck)
