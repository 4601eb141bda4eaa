FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir /source && useradd --create-home juryroom \
    && install -d -o juryroom /data
USER juryroom
ENV JURYROOM_HOME=/data
CMD ["juryroom", "serve", "--host", "0.0.0.0"]
