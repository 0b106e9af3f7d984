cuda_err_stage(read USES util LIBRARIES simdjson::simdjson ZLIB::ZLIB PkgConfig::zstd)
