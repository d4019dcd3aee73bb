FROM python:3.13-slim AS build
RUN python -m venv /opt/mafia-bot
WORKDIR /source
COPY requirements.txt ./
RUN /opt/mafia-bot/bin/pip install --no-cache-dir --requirement requirements.txt
COPY . ./
RUN /opt/mafia-bot/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home mafia && install -d -o mafia -m 700 /data
COPY --from=build /opt/mafia-bot /opt/mafia-bot
# The default DATABASE_URL is a file in the working directory, which is the volume.
# A container's loopback is its own, so a port that is published must bind to every address.
ENV PATH=/opt/mafia-bot/bin:$PATH WEBHOOK_HOST=0.0.0.0 METRICS_HOST=0.0.0.0
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["mafia-bot"]
CMD ["run"]
