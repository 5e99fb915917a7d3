# Build from the repository's root: docker build -f deploy/Dockerfile -t tritone .
FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY core core
COPY bot bot
RUN python -m venv /opt/tritone && /opt/tritone/bin/pip install --no-cache-dir --only-binary :all: .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home tritone && install -d -o tritone -m 700 /data
COPY --from=build /opt/tritone /opt/tritone
COPY deploy/back-off.sh /opt/tritone/
ENV PATH=/opt/tritone/bin:$PATH PYTHONUNBUFFERED=1 XDG_DATA_HOME=/data
VOLUME /data
USER 10001
WORKDIR /home/tritone
ENTRYPOINT ["sh", "/opt/tritone/back-off.sh", "120"]
CMD ["tritone", "run"]
