cuda_err_stage(fetch USES util read LIBRARIES CURL::libcurl simdjson::simdjson)
