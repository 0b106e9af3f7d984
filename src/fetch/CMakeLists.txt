cuda_err_stage(USES read/json report/table LIBRARIES simdjson::simdjson ${CMAKE_DL_LIBS})
target_include_directories(cuda_err_fetch SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
