laige_add_tests(laige_workflow_tests new_test.cpp progress_test.cpp reload_test.cpp sheet_test.cpp watch_test.cpp)
