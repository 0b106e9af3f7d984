cuda_err_tests(read cuda_err_read ZLIB::ZLIB PkgConfig::zstd)
