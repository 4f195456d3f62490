FROM python:3.12-slim AS build
RUN python -m venv /opt/mergewise
COPY . /source
RUN /opt/mergewise/bin/pip install --no-cache-dir /source

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home mergewise && install -d -o mergewise -g mergewise /data
COPY --from=build /opt/mergewise /opt/mergewise
# numba keeps compiled code beside the source by default, where this user may not write.
ENV PATH=/opt/mergewise/bin:$PATH \
    MERGEWISE_DATA=/data \
    NUMBA_CACHE_DIR=/home/mergewise/.cache/numba \
    PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/mergewise
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["mergewise"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
