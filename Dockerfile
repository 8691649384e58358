FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/canasta \
    && /opt/canasta/bin/pip install --no-cache-dir --constraint /source/requirements.lock /source

FROM python:3.11-slim
COPY --from=build /opt/canasta /opt/canasta
RUN useradd --system canasta && install -d -o canasta -m 700 /data
USER canasta
ENV PATH=/opt/canasta/bin:$PATH CANASTA_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["canasta"]
CMD ["serve", "--host", "0.0.0.0"]
